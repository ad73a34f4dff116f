"""Reading CSV."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.data.labels import indices_of
from wekalike.errors import DataError
from wekalike.files import PathLike
from wekalike.formats._csv_cells import Column, Rows
from wekalike.formats._csv_fields import Fields
from wekalike.formats.csv_columns import CsvColumn, columns_like, type_column
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_layout import find_layout
from wekalike.formats.csv_numbers import refuse_doubtful_numbers
from wekalike.formats.csv_warnings import warn_of_slips, warn_of_total
from wekalike.formats.messages import excerpt
from wekalike.formats.source import Opener, first_block, is_arff, rereadable

_PACKED_ROWS = 1024

Chooser: TypeAlias = Callable[[list[str]], dict[int, CsvColumn]]
"""Given the names of the columns, says which must have what type."""


def read_csv(
    path: PathLike,
    *,
    encoding: str | None = None,
    like: Header | None = None,
    dialect: CsvDialect | None = None,
    choose: Chooser | None = None,
) -> Dataset:
    """Read CSV. A column's type comes from `choose`, else from `like`, else from its values."""
    opener = rereadable(path, encoding)
    return CsvReader(opener, os.fspath(path), dialect or CsvDialect(), like).read(choose=choose)


class CsvReader:
    """Reads a file once, and again if a column turns out to need its fields as they are written."""

    def __init__(
        self,
        opener: Opener,
        name: str,
        dialect: CsvDialect,
        like: Header | None = None,
        names: list[str] | None = None,
    ) -> None:
        """A file with no header takes `names`, or those of `like` if it has as many columns."""
        self._open = opener
        self._name = name
        self._dialect = dialect
        self._like = like
        if is_arff(start := first_block(opener)):
            raise DataError(f"{name} holds ARFF, not CSV. ArffLoader reads it.")
        self._layout = find_layout(start, dialect, name, like.names if like else ())
        self._names = names or self._read_names()

    @property
    def names(self) -> list[str]:
        return self._names

    def read(
        self, relation: str | None = None, choose: Chooser | None = None, *, warns: bool = True
    ) -> Dataset:
        if relation is None:
            relation = re.sub(r"(?i)\.[ct]sv(\.gz)?$", "", Path(self._name).name)
        wanted = columns_like(self._like, self._names) if self._like else {}
        wanted |= choose(self._names) if choose else {}
        texts = {at for at, each in wanted.items() if not each.is_plain_number}
        verbatim = {at for at, each in wanted.items() if each.is_verbatim}
        while True:
            rows = self._read_rows(texts, verbatim)
            columns = dict(enumerate(rows.columns))
            lost = {at for at, each in columns.items() if _lost_texts(each, at in wanted)}
            quoted = {at for at, each in columns.items() if _lost_apostrophes(each)}
            if not (lost or quoted):
                return self._typed_data(relation, rows, wanted, warns)
            texts, verbatim = texts | lost, verbatim | quoted
            del rows, columns  # Their memory serves the next reading.

    @contextlib.contextmanager
    def _table_fields(self) -> Iterator[Fields]:
        dialect, layout = self._dialect, self._layout
        with self._open() as blocks:
            fields = Fields(blocks, self._name, layout.separator, dialect.quotes, dialect.missing)
            fields.skip_to(layout.first_line)
            yield fields

    def _read_names(self) -> list[str]:
        with self._table_fields() as fields:
            record = fields.record()
        if (chosen := self._dialect.header_line) and (record is None or record[0] != chosen):
            raise DataError(f"{self._name} has no names on line {chosen}. Check --header-line.")
        if record is None:
            raise DataError(f"{self._name} is empty. Its first line should name the columns.")
        line, names = record[0], record[1][: self._layout.row_width or None]
        if not self._dialect.has_header:
            return _names_by_position(len(names), self._like)
        seen: set[str] = set()
        for name in filter(None, names):
            if name in seen:
                message = f"A second column is named {excerpt(name)}. Rename one of them."
                raise fields.error(f"{message} If this line is data, use --header-line 0.", line)
            seen.add(name)
        return names

    def _read_rows(self, texts: set[int], verbatim: set[int]) -> Rows:
        spare = max(self._layout.row_width - len(self._names), 0) * self._dialect.has_header
        columns = [Column(at in texts, at in verbatim) for at in range(len(self._names))]
        with self._table_fields() as fields:
            if self._dialect.has_header:
                fields.record()
            rows = Rows(fields, self._names, columns, spare)
            rows.read(self._dialect.keep_empty_rows)
        return rows

    def _typed_data(
        self, relation: str, rows: Rows, wanted: dict[int, CsvColumn], warns: bool
    ) -> Dataset:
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
        chosen = {self._names[at] for at, each in wanted.items() if not each.is_strict}
        refuse_doubtful_numbers(shapes, declared, chosen, self._layout.separator, self._name)
        if warns:
            warn_of_total(rows.columns, rows.last_line, self._name)
            warn_of_slips(inferred_texts, rows.last_line, self._name)
        return Dataset(Header(relation, tuple(attributes)), cells, pools=pools)

    def _columns_in_use(self, columns: list[Column], *, has_rows: bool) -> list[int]:
        """Spreadsheets pad a table with columns that have neither a name nor a value."""
        unnamed = [at for at, name in enumerate(self._names) if not name]
        filled = [at for at in unnamed if columns[at].has_numbers or columns[at].texts]
        if len(filled) > 1:
            raise DataError(
                f"{self._name}: Columns {filled[0] + 1} and {filled[1] + 1} have no name. "
                "Name every column in a single header line, and give that with --header-line."
            )
        padding = set(unnamed if has_rows else unnamed[1:]).difference(filled)
        return [at for at in range(len(columns)) if at not in padding]


def _names_by_position(count: int, like: Header | None) -> list[str]:
    for attributes in (like.attributes, like.features) if like else ():
        if len(attributes) == count:
            return [each.name for each in attributes]
    return [f"att{number}" for number in range(1, count + 1)]


def _packed_in_place(cells: Floats, columns: list[int]) -> Floats:
    """Some of the columns, in the memory of all, since a copy would double the peak."""
    packed = cells.reshape(-1)[: len(cells) * len(columns)].reshape(len(cells), len(columns))
    for start in range(0, len(cells), _PACKED_ROWS):
        rows = slice(start, start + _PACKED_ROWS)
        packed[rows] = cells[rows].take(columns, axis=1)
    return packed


def _lost_texts(column: Column, is_declared: bool) -> bool:
    """Whether fields that were read as numbers may have to be kept as they were written."""
    if column.is_text:
        return column.has_numbers or column.has_number_words
    if column.has_long_number and not (is_declared or column.shapes):
        return True
    return column.has_number_words and not column.has_numbers


def _lost_apostrophes(column: Column) -> bool:
    """Single quotes that WEKA would not write are quotes only if all of a column has them."""
    return column.has_needless_quotes and column.has_standard_texts
