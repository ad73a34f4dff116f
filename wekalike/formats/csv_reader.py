"""Reading CSV."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header, Kind
from wekalike.data.labels import indices_of
from wekalike.errors import DataError, OptionError, WekalikeError
from wekalike.files import PathLike
from wekalike.formats._csv import Column, Fields, Rows
from wekalike.formats.csv_columns import CsvColumn, columns_like, type_column
from wekalike.formats.csv_layout import Layout, find_layout
from wekalike.formats.csv_numbers import refuse_doubtful_numbers
from wekalike.formats.csv_warnings import warn_of_missing_header, warn_of_slips
from wekalike.formats.messages import excerpt
from wekalike.formats.source import extension, open_blocks

_PACKED_ROWS = 1024

Opener: TypeAlias = Callable[[], contextlib.AbstractContextManager[Iterable[bytes]]]
"""Gives a file's blocks, each time that it is called."""

Chooser: TypeAlias = Callable[[list[str]], dict[int, CsvColumn]]
"""Given the names of the columns, says which must have what type."""


@dataclass(frozen=True)
class CsvDialect:
    separator: str | None = None
    """None takes it from the file's first rows."""
    quotes: str = "\"'"
    missing: str = "?"
    has_header: bool = True
    keep_empty_rows: bool = False

    def __post_init__(self) -> None:
        marks = self.quotes + (self.separator or "")
        is_one = self.separator is None or len(self.separator) == 1
        if (
            not is_one
            or len(set(marks)) < len(marks)
            or re.search(r"[^\0-\x7f]|[\w.+\-\n\r]", marks)
        ):
            raise OptionError(
                "The separator and each quote must be one ASCII character, all different, "
                f"and none that numbers or words are made of: {marks!r} will not do."
            )


def read_csv(
    path: PathLike,
    *,
    encoding: str | None = None,
    like: Header | None = None,
    dialect: CsvDialect | None = None,
    choose: Chooser | None = None,
) -> Dataset:
    """Types come from `choose`, else from namesakes in `like`, else from the whole column."""

    def choose_all(names: list[str]) -> dict[int, CsvColumn]:
        return (columns_like(like, names) if like else {}) | (choose(names) if choose else {})

    relation = re.sub(r"(?i)\.[ct]sv(\.gz)?$", "", Path(path).name)
    reader = CsvReader(rereadable(path, encoding), os.fspath(path), dialect or CsvDialect())
    return reader.read(relation, choose_all)


def rereadable(path: PathLike, encoding: str | None) -> Opener:
    if not Path(path).is_fifo() and not Path(path).is_char_device():
        return lambda: open_blocks(path, encoding)
    with open_blocks(path, encoding) as blocks:
        kept = list(blocks)
    return lambda: contextlib.nullcontext(kept)


class CsvReader:
    """Reads a file once, or twice if a column that began with numbers turns out to be text."""

    def __init__(
        self, opener: Opener, name: str, dialect: CsvDialect, names: list[str] | None = None
    ) -> None:
        """`names` are for a file with no header; without them its columns are numbered."""
        self._open = opener
        self._name = name
        self._dialect = dialect
        self._names = names or []
        self._layout = self._find_layout()

    def read(self, relation: str, choose: Chooser) -> Dataset:
        self._names = self._names or self._read_names()
        wanted = choose(self._names)
        text_columns = {
            at for at, each in wanted.items() if each.attribute.kind is not Kind.NUMERIC
        }
        rows = self._read_rows(text_columns)
        if mixed := {at for at, column in enumerate(rows.columns) if _lost_texts(column)}:
            del rows  # Its memory serves the second reading.
            rows = self._read_rows(text_columns | mixed)
        return self._typed_data(relation, rows, wanted)

    def _find_layout(self) -> Layout:
        dialect = self._dialect
        with self._open() as blocks:
            start = b""
            with contextlib.suppress(WekalikeError):  # The reading of the names reports it.
                start = next(iter(blocks), b"")
        preferred = "\t" if extension(self._name) == ".tsv" else ";"
        return find_layout(
            start,
            dialect.separator,
            dialect.quotes,
            has_header=dialect.has_header,
            preferred=preferred,
        )

    @contextlib.contextmanager
    def _fields_after_titles(self) -> Iterator[Fields]:
        with self._open() as blocks:
            fields = Fields(blocks, self._name, self._layout.separator, self._dialect.quotes)
            for _ in range(self._layout.titles):
                fields.record()
            yield fields

    def _read_names(self) -> list[str]:
        with self._fields_after_titles() as fields:
            if (record := fields.record()) is None:
                raise DataError(f"{self._name} is empty. Its first line should name the columns.")
        line, names = record[0], record[1][: self._layout.row_width or None]
        if not self._dialect.has_header:
            return [f"att{number}" for number in range(1, len(names) + 1)]
        seen: set[str] = set()
        for name in filter(None, names):
            if name in seen:
                message = f"A second column is named {excerpt(name)}. Rename one of them."
                raise fields.error(f"{message} The first line must hold names.", line)
            seen.add(name)
        warn_of_missing_header(names, line, self._name)
        return names

    def _read_rows(self, text_columns: set[int]) -> Rows:
        spare = max(self._layout.row_width - len(self._names), 0) * self._dialect.has_header
        with self._fields_after_titles() as fields:
            if self._dialect.has_header:
                fields.record()
            rows = Rows(fields, self._names, text_columns, self._dialect.missing, spare)
            rows.read(self._dialect.keep_empty_rows)
        return rows

    def _typed_data(self, relation: str, rows: Rows, wanted: dict[int, CsvColumn]) -> Dataset:
        cells = np.frombuffer(rows.cells).reshape(-1, len(self._names))
        kept = self._columns_in_use(rows.columns, has_rows=len(cells) > 0)
        if len(kept) < len(self._names):
            cells = _packed_in_place(cells, kept)
        attributes, pools, shapes, inferred_texts = [], {}, {}, []
        for index, position in enumerate(kept):
            name, column = self._names[position], rows.columns[position]
            typed = type_column(name, column, wanted.get(position), self._name)
            attributes.append(typed.attribute)
            shapes[name] = typed.shapes
            if typed.cells is not None:
                cells[:, index] = np.array([*typed.cells, np.nan])[indices_of(cells[:, index])]
            if typed.attribute.is_pooled:
                pools[index] = tuple(column.texts)
            if position not in wanted and column.texts and not typed.attribute.is_numeric:
                inferred_texts.append((typed.attribute, column))
        declared = {self._names[position] for position in wanted}
        refuse_doubtful_numbers(shapes, declared, self._layout.separator, self._name)
        warn_of_slips(inferred_texts, rows.last_line, self._name)
        return Dataset(Header(relation, tuple(attributes)), cells, pools=pools)

    def _columns_in_use(self, columns: list[Column], *, has_rows: bool) -> list[int]:
        """Spreadsheets pad a table with columns that have neither a name nor a value."""
        unnamed = [at for at, name in enumerate(self._names) if not name]
        filled = [at for at in unnamed if columns[at].has_numbers or columns[at].texts]
        if len(filled) > 1:
            raise DataError(
                f"{self._name}: Columns {filled[0] + 1} and {filled[1] + 1} have no name. "
                "Name every column in a single header line."
            )
        padding = set(unnamed if has_rows else unnamed[1:]).difference(filled)
        return [at for at in range(len(columns)) if at not in padding]


def _packed_in_place(cells: Floats, columns: list[int]) -> Floats:
    """Some of the columns, in the memory of all, since a copy would double the peak."""
    packed = cells.reshape(-1)[: len(cells) * len(columns)].reshape(len(cells), len(columns))
    for start in range(0, len(cells), _PACKED_ROWS):
        rows = slice(start, start + _PACKED_ROWS)
        packed[rows] = cells[rows].take(columns, axis=1)
    return packed


def _lost_texts(column: Column) -> bool:
    """Whether fields that were read as numbers may have to be kept as they were written."""
    if column.is_text:
        return column.has_numbers or column.has_number_words
    return column.has_number_words and not column.has_numbers
