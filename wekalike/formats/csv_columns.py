"""Giving each column of a CSV file its type, and its texts their cells."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from wekalike.data import Attribute, Kind
from wekalike.errors import DataError
from wekalike.formats._csv import Column
from wekalike.formats.csv_numbers import Shapes, is_number, number_in, shapes_of
from wekalike.formats.messages import about, excerpt, located, not_a_label, not_a_number
from wekalike.formats.numbers import NON_FINITE


@dataclass(frozen=True)
class Wanted:
    """The type that a column is to have."""

    attribute: Attribute
    is_strict: bool = True
    """If not, new labels are added to the attribute's, and text among numbers makes strings."""


@dataclass(frozen=True)
class Typed:
    attribute: Attribute
    cells: list[float] | None = None
    """The cell of each of the column's texts, unless the cells are right as they were read."""
    shapes: Shapes = field(default_factory=dict)


def type_column(name: str, column: Column, wanted: Wanted | None, file_name: str) -> Typed:
    wanted = wanted or Wanted(Attribute(name, _evident_kind(column)), is_strict=False)
    attribute = wanted.attribute
    if attribute.kind is Kind.NUMERIC and not column.is_text:
        return Typed(attribute, shapes=column.shapes)
    if attribute.kind is Kind.NUMERIC and not (wanted.is_strict or _has_only_numbers(column)):
        attribute = replace(attribute, kind=Kind.STRING)
    if attribute.kind is Kind.STRING:
        return Typed(attribute)
    if attribute.is_nominal and not wanted.is_strict:
        labels = tuple(dict.fromkeys([*attribute.labels, *column.texts])) or ("*unknown*",)
        attribute = replace(attribute, labels=labels)
    if attribute.is_nominal and attribute.labels == tuple(column.texts):
        return Typed(attribute)
    shapes = shapes_of(column.texts, column.lines) if attribute.kind is Kind.NUMERIC else {}
    convert = _converter(attribute, shapes)
    cells = []
    for text, line in zip(column.texts, column.lines, strict=True):
        try:
            cells.append(convert(text))
        except DataError as error:
            raise DataError(located(file_name, line, str(error))) from None
    return Typed(attribute, cells, shapes)


def _evident_kind(column: Column) -> Kind:
    """Numeric stands for strings too: those are the columns that start with a number."""
    if not column.is_text:
        return Kind.NUMERIC if column.has_numbers else Kind.STRING
    first = column.texts[0]
    if first.strip().lower() not in NON_FINITE and is_number(first):
        # To WEKA, and to anyone who reads on, "1,2" before other text is a label.
        return Kind.NUMERIC if "," not in first or _has_only_numbers(column) else Kind.NOMINAL
    has_a_number = (text.strip() == "NaN" or is_number(text) for text in column.texts)
    return Kind.NUMERIC if _has_only_numbers(column) and any(has_a_number) else Kind.NOMINAL


def _has_only_numbers(column: Column) -> bool:
    return all(number_in(text, ()) is not None for text in column.texts)


def _converter(attribute: Attribute, shapes: Shapes) -> Callable[[str], float]:
    positions = {label: position for position, label in enumerate(attribute.labels)}

    def label(text: str) -> float:
        if text not in positions:
            raise DataError(not_a_label(text, attribute.name, attribute.labels))
        return positions[text]

    def number(text: str) -> float:
        if (value := number_in(text, shapes)) is None:
            raise DataError(not_a_number(text, attribute.name))
        return value

    def date(text: str) -> float:
        from wekalike.java.dates import parse_date

        try:
            return parse_date(text, attribute.date_format)
        except DataError as error:
            raise DataError(about(attribute.name, error)) from None

    def relation(_: str) -> float:
        raise DataError(f"Attribute {excerpt(attribute.name)} is relational, which needs ARFF.")

    converters = {Kind.NOMINAL: label, Kind.NUMERIC: number, Kind.DATE: date}
    return converters.get(attribute.kind, relation)
