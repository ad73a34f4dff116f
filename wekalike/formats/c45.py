"""Reading C4.5's files: STEM.names declares the attributes, STEM.data and STEM.test have rows."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from wekalike.data import Dataset, Kind
from wekalike.errors import DataError
from wekalike.files import PathLike
from wekalike.formats.c45_names import ESCAPE, read_names
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_reader import CsvReader
from wekalike.formats.source import extension, open_blocks, rereadable

_QUOTE = b"\x1f"  # C4.5 has no quotes, so a control character encloses the values with escapes.
_DIALECT = CsvDialect(separator=",", quotes=_QUOTE.decode(), header_line=0)
_ESCAPE = re.compile(ESCAPE.encode())
_COMMENT = re.compile(rb"\|[^\r\n]*")
_COMMENT_AMONG_ESCAPES = re.compile(rb"(\\[\\|])|\|[^\r\n]*")
_FINAL_STOP = re.compile(rb"\.(?<!\\\.)[ \t]*+(?=[\r\n])")
_VALUE = re.compile(rb"(?:\\[,\\]|[^,\r\n])++")


def read_c45(path: PathLike, *, encoding: str | None = None) -> Dataset:
    """Read C4.5's format. `path` is a `.data` or `.test` file, or the `.names` beside a `.data`."""
    given = os.fspath(path)
    stem = re.sub(r"(?i)\.(names|data|test)(\.gz)?$", "", given)
    suffix = extension(given) if stem != given else ""
    names_path = given if suffix == ".names" else _partner(given, stem, ".names")
    data_path = given if suffix in (".data", ".test") else _partner(given, stem, ".data")
    if data_path == given and Path(given).is_file() and not Path(names_path).exists():
        raise DataError(
            f"{given} is read as C4.5, which needs {names_path} beside it. If it is CSV, give it "
            "a name that ends in .csv, and use --header-line 0 if no line names its columns."
        )
    with open_blocks(names_path, encoding) as blocks:
        columns, class_name = read_names(map(_uncommented, blocks), names_path)
    open_data = rereadable(data_path, encoding)

    @contextlib.contextmanager
    def open_rows() -> Iterator[Iterable[bytes]]:
        with open_data() as blocks:
            yield map(_as_csv, blocks)

    names = [each.attribute.name for each in columns]
    reader = CsvReader(open_rows, data_path, _DIALECT, names=names)
    data = reader.read(Path(stem).name, lambda _: dict(enumerate(columns)))
    kept = [at for at, each in enumerate(columns) if each.attribute.kind is not Kind.STRING]
    return (data.select(kept).compacted() if data.pools else data).with_class(class_name)


def _partner(given: str, stem: str, suffix: str) -> str:
    """In the letter case of the given name."""
    return stem + (suffix.upper() if given[len(stem) :].isupper() else suffix)


def _uncommented(block: bytes) -> bytes:
    # A blank takes the place of what goes, so that a CR and an LF never come to touch.
    if b"\\" not in block:
        return _COMMENT.sub(b" ", block)
    return _COMMENT_AMONG_ESCAPES.sub(lambda match: match[1] or b" ", block)


def _as_csv(block: bytes) -> bytes:
    block = _FINAL_STOP.sub(b" ", _uncommented(block))
    return _VALUE.sub(_quoted, block) if b"\\" in block else block


def _quoted(value: re.Match[bytes]) -> bytes:
    text, escapes = _ESCAPE.subn(rb"\1", value[0].strip())
    return _QUOTE + text + _QUOTE if escapes else value[0]
