"""Giving each column of a CSV file its type, and its texts their cells."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from wekalike.data import Attribute, Header, Kind
from wekalike.data.spelling import label_indices
from wekalike.errors import DataError
from wekalike.formats._csv_cells import Column
from wekalike.formats.csv_numbers import Shapes, are_long_ids, is_number, number_in, shapes_of
from wekalike.formats.messages import about, excerpt, located, not_a_label, not_a_number


@dataclass(frozen=True)
class CsvColumn:
    """The type that `read_csv` is to give a column."""

    attribute: Attribute
    is_strict: bool = True
    """If not, new labels are added to the attribute's, and text among numbers makes strings."""
    is_verbatim: bool = False
    """Whether `'a'` keeps its apostrophes even if all the column's values have them."""

    @property
    def is_plain_number(self) -> bool:
        return self.attribute.kind is Kind.NUMERIC and not self.attribute.decimal_mark


@dataclass(frozen=True)
class Typed:
    attribute: Attribute
    cells: list[float] | None = None
    """The cell of each of the column's texts, unless the cells are right as they were read."""
    shapes: Shapes = field(default_factory=dict)


def columns_like(header: Header, names: list[str]) -> dict[int, CsvColumn]:
    """Each column's namesake: the exact one, or else the only one in another letter case."""
    unmatched = {each.name: each for each in header.attributes}
    found = {at: unmatched.pop(name) for at, name in enumerate(names) if name in unmatched}
    spellings = Counter(_caseless(name) for name in (*names, *header.names))
    alike = {_caseless(name): each for name, each in unmatched.items()}
    for at, name in enumerate(map(_caseless, names)):
        if name in alike and spellings[name] == 2:
            found[at] = alike[name]
    return {at: CsvColumn(each, is_verbatim=each.is_nominal) for at, each in found.items()}


def type_column(name: str, column: Column, wanted: CsvColumn | None, file_name: str) -> Typed:
    wanted = wanted or CsvColumn(Attribute(name, _evident_kind(column)), is_strict=False)
    attribute = wanted.attribute
    if attribute.kind is Kind.NUMERIC and not column.is_text:
        return Typed(attribute, shapes=column.shapes)
    if attribute.kind is Kind.NUMERIC and not (wanted.is_strict or _has_only_numbers(column)):
        attribute = replace(attribute, kind=Kind.STRING)
    if attribute.kind is Kind.STRING:
        return Typed(attribute)
    if attribute.is_nominal and not wanted.is_strict:
        spellings: dict[str, str] = {}
        for text in (*attribute.labels, *column.texts):
            spellings.setdefault(_composed(text), text)
        attribute = replace(attribute, labels=tuple(spellings.values()) or ("*unknown*",))
    if attribute.is_nominal and attribute.labels == tuple(column.texts):
        return Typed(attribute)
    shapes = shapes_of(column.texts, column.lines) if wanted.is_plain_number else {}
    convert = _converter(_as_written(attribute, column.texts), column.texts, shapes)
    cells = []
    for text, line in zip(column.texts, column.lines, strict=True):
        try:
            cells.append(convert(text))
        except DataError as error:
            raise DataError(located(file_name, line, str(error))) from None
    return Typed(attribute, cells, shapes)


def _evident_kind(column: Column) -> Kind:
    """The order of the rows plays no part."""
    if not column.is_text:
        return Kind.NUMERIC if column.has_numbers else Kind.STRING
    texts = column.texts
    if not _has_only_numbers(column) or are_long_ids(texts):
        return Kind.NOMINAL
    has_a_number = any(text.strip() == "NaN" or is_number(text) for text in texts)
    return Kind.NUMERIC if has_a_number else Kind.NOMINAL


def _has_only_numbers(column: Column) -> bool:
    return all(number_in(text, ()) is not None for text in column.texts)


def _composed(label: str) -> str:
    """An accented letter is the same label as one character or as two."""
    return unicodedata.normalize("NFC", label)


def _caseless(name: str) -> str:
    return _composed(name).casefold()


def _as_written(attribute: Attribute, texts: list[str]) -> Attribute:
    if not attribute.role:
        return attribute
    from wekalike.data.date_patterns import as_resaved

    return as_resaved(attribute, texts)


def _converter(attribute: Attribute, texts: list[str], shapes: Shapes) -> Callable[[str], float]:
    positions = {}
    if attribute.is_nominal:
        indices = label_indices(texts, attribute.labels, by_value=bool(attribute.role))
        positions = dict(zip(texts, indices.tolist(), strict=True))

    def label(text: str) -> float:
        if math.isnan(position := float(positions[text])):
            raise DataError(not_a_label(text, attribute.name, attribute.labels))
        return position

    def number(text: str) -> float:
        if (value := number_in(text, shapes)) is not None:
            return value
        if attribute.role:
            return written(text)
        raise DataError(not_a_number(text, attribute.name))

    def written(text: str) -> float:
        from wekalike.data.written import written_cell

        return written_cell(attribute, text)

    def date(text: str) -> float:
        from wekalike.java.dates import parse_date

        try:
            return parse_date(text, attribute.date_format)
        except DataError as error:
            raise DataError(about(attribute.name, error)) from None

    def relation(_: str) -> float:
        raise DataError(f"Attribute {excerpt(attribute.name)} is relational, which needs ARFF.")

    if attribute.decimal_mark or attribute.role == "date":
        return written
    converters = {Kind.NOMINAL: label, Kind.NUMERIC: number, Kind.DATE: date}
    return converters.get(attribute.kind, relation)
