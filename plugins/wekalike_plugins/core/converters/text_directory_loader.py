"""A folder of texts in, ARFF out."""

import itertools
import re
import sys
from pathlib import Path
from typing import Annotated

import numpy as np

from wekalike.plugin import Attribute, DataError, Dataset, Header, Kind, Option, OptionError
from wekalike.plugin.files import Command, write_arff
from wekalike.plugin.options import text_codec


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise OptionError(f"{name!r} is no known encoding") from None
    return name


class TextDirectoryLoader(Command):
    """Prints ARFF with a row for each text file, whose class is the subfolder that it lies in.

    Labels and files are sorted by name, and the labels take turns. In Python, `load()` gives the
    data set.
    """

    folder: Annotated[
        str,
        Option("-dir", "The folder with a subfolder for each label.", codec=text_codec("DIR", str)),
    ]
    file_names: Annotated[bool, Option("-F", "Add an attribute with each file's path.")] = False
    encoding: Annotated[
        str, Option("-charset", "The files' encoding.", codec=text_codec("NAME", _known_encoding))
    ] = "UTF-8"
    debug: Annotated[bool, Option("-D", "Accepted for WEKA's scripts; it changes no result.")] = (
        False
    )

    def run(self) -> None:
        write_arff(self.load(), sys.stdout.buffer)

    def load(self) -> Dataset:
        folder = Path(self.folder).absolute()
        if not folder.is_dir():
            raise DataError(f"{self.folder} is not a folder.")
        subfolders = sorted(path for path in folder.iterdir() if path.is_dir())
        if not subfolders:
            raise DataError(
                f"{self.folder} has no subfolder. Make one for the texts of each label."
            )
        groups = [
            [(path, label) for path in sorted(subfolder.iterdir()) if path.is_file()]
            for label, subfolder in enumerate(subfolders)
        ]
        rows = [row for turn in itertools.zip_longest(*groups) for row in turn if row]
        pools = {"text": tuple(self._text(path) for path, _ in rows)}
        if self.file_names:
            pools["filename"] = tuple(
                f"{self._full_name()}/{path.parent.name}/{path.name}" for path, _ in rows
            )
        target = Attribute.nominal("@@class@@", (subfolder.name for subfolder in subfolders))
        attributes = (*(Attribute(name, Kind.STRING) for name in pools), target)
        header = Header(re.sub(r"[/\\:]", "_", self._full_name()), attributes, len(pools))
        cells = np.column_stack(
            [*[np.arange(len(rows))] * len(pools), [label for _, label in rows]]
        )
        return Dataset(header, cells, pools=dict(enumerate(pools.values())))

    def _full_name(self) -> str:
        """The absolute path with any dots left in, which `pathlib` would drop."""
        typed = self.folder.rstrip("/\\")
        return typed if Path(self.folder).is_absolute() else f"{Path.cwd()}/{typed}"

    def _text(self, path: Path) -> str:
        try:
            return path.read_bytes().decode(self.encoding).removeprefix("\ufeff")
        except UnicodeError:
            raise DataError(
                f"{path} is not text in {self.encoding}. Remove it, or name the encoding of the "
                "files with -charset."
            ) from None
