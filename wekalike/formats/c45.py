"""Reading C4.5's pair of files: STEM.names declares the attributes, and STEM.data has the rows."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from wekalike.data import Attribute, Dataset, Kind
from wekalike.errors import DataError
from wekalike.files import PathLike
from wekalike.formats._csv import Fields
from wekalike.formats.csv_columns import CsvColumn
from wekalike.formats.csv_reader import CsvDialect, CsvReader, rereadable
from wekalike.formats.messages import excerpt
from wekalike.formats.source import open_blocks

_COMMENT = re.compile(rb"\|[^\r\n]*")
_FINAL_STOP = re.compile(rb"\.[ \t]*+(?=[\r\n])")
_DIALECT = CsvDialect(separator=",", quotes="", has_header=False)


def read_c45(path: PathLike, *, encoding: str | None = None) -> Dataset:
    """`path` is either file of the pair."""
    stem = re.sub(r"(?i)\.(names|data)(\.gz)?$", "", os.fspath(path))
    names_path, data_path = (_partner(path, stem, suffix) for suffix in (".names", ".data"))
    with open_blocks(names_path, encoding) as blocks:
        attributes, class_name = _read_names(Fields(_content(blocks), names_path, ":", ""))
    open_data = rereadable(data_path, encoding)

    @contextlib.contextmanager
    def open_content() -> Iterator[Iterable[bytes]]:
        with open_data() as blocks:
            yield _content(blocks)

    reader = CsvReader(open_content, data_path, _DIALECT, [each.name for each in attributes])
    data = reader.read(Path(stem).name, lambda _: dict(enumerate(map(CsvColumn, attributes))))
    kept = [at for at, each in enumerate(attributes) if each.kind is not Kind.STRING]
    return (data.select(kept).compacted() if data.pools else data).with_class(class_name)


def _partner(given: PathLike, stem: str, suffix: str) -> str:
    name = os.fspath(given)
    return name if name[len(stem) :].lower().startswith(suffix) else stem + suffix


def _content(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The lines without their comments and final full stops."""
    for block in blocks:
        # A blank takes the place of what goes, so that a CR and an LF never come to touch.
        yield _FINAL_STOP.sub(b" ", _COMMENT.sub(b" ", block))


def _read_names(lines: Fields) -> tuple[list[Attribute], str]:
    """The columns, in which those to ignore are strings, and the name of the class."""
    if (first := lines.record()) is None:
        raise DataError(f"{lines.name} is empty. Its first line should list the classes.")
    class_line, classes = first[0], ",".join(first[1])
    attributes: dict[str, Attribute] = {}
    for line, (name, *declaration) in iter(lines.record, None):
        if not any(declaration):
            raise lines.error(f"Expected NAME: TYPE, not {excerpt(name)}.", line)
        if name in attributes:
            raise lines.error(f"A second attribute is named {excerpt(name)}.", line)
        attributes[name] = _attribute(lines, line, name, ",".join(declaration))
    if classes in attributes and attributes[classes].kind is not Kind.STRING:
        return list(attributes.values()), classes
    if "Class" in attributes:
        message = "These classes make an attribute named Class, and there is one already."
        raise lines.error(message, class_line)
    return [*attributes.values(), _attribute(lines, class_line, "Class", classes)], "Class"


def _attribute(lines: Fields, line: int, name: str, declaration: str) -> Attribute:
    if declaration.lower() == "continuous":
        return Attribute(name)
    if declaration.lower() in ("ignore", "label") and name != "Class":
        return Attribute(name, Kind.STRING)
    labels = (label.strip().removesuffix(".") for label in declaration.split(","))
    try:
        return Attribute.nominal(name, filter(None, labels))
    except DataError as error:
        raise lines.error(str(error), line) from None
