"""Numbers as spreadsheets write them, and what `1.234` and `1,234` mean in a given file."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from wekalike.data.spelling import MISSING_NUMBERS
from wekalike.errors import DataError
from wekalike.formats._csv_cells import Shape
from wekalike.formats.messages import excerpt, located
from wekalike.formats.numbers import arff_number, loses_digits

Shapes: TypeAlias = dict[Shape, tuple[int, str]]
"""The line and text of the first number of each shape in a column."""

_FULL_WIDTH_FORMS = {ord(plain) + 0xFEE0: plain for plain in "+-.0123456789"}
_TO_ASCII = {ord("\N{MINUS SIGN}"): "-", **_FULL_WIDTH_FORMS}
_WHOLE = r"[+-]?[1-9]\d{0,2}"
_IP_ADDRESS = r"\d+(?:\.[0-2]\d\d){3}$"
_SHAPES = {
    Shape.DOUBTFUL_POINT: rf"{_WHOLE}\.\d{{3}}",
    Shape.DOUBTFUL_COMMA: rf"{_WHOLE},\d{{3}}",
    Shape.POINT: r"[+-]?(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?",
    Shape.COMMA: r"[+-]?\d*,\d+(?:[eE][+-]?\d+)?",
    Shape.GROUPED_WITH_POINT: rf"{_WHOLE}(?:,\d{{3}})+(?:\.\d+)?",
    Shape.GROUPED_WITH_COMMA: rf"(?!{_IP_ADDRESS}){_WHOLE}(?:\.\d{{3}})+(?:,\d+)?",
}
_SHAPE = re.compile("|".join(f"({form})" for form in _SHAPES.values()), re.ASCII)
_SHAPE_OF_GROUP = dict(enumerate(_SHAPES, 1))
_PLAIN_NUMBER_OR_WORD = re.compile(r"(-?\d+(?:\.\d+)?\Z)|(?![IiNn])[A-Za-z]", re.ASCII)
# Three digits after a plain space may be part of a code, unless decimals follow.
_OTHERWISE_GROUPED = re.compile(
    rf"{_WHOLE}(?:(?:[\xa0\u202f'\u2019]\d{{3}})+(?:[.,]\d+)?|(?: \d{{3}})+[.,]\d+)", re.ASCII
)


@dataclass(frozen=True)
class _Mark:
    """The shapes of the numbers that have one decimal mark."""

    plain: Shape
    doubtful: Shape
    grouped: Shape

    def is_proven_by(self, shapes: Collection[Shape]) -> bool:
        return self.plain in shapes or self.grouped in shapes

    def is_possible_in(self, shapes: Collection[Shape]) -> bool:
        return self.is_proven_by(shapes) or self.doubtful in shapes


_POINT = _Mark(Shape.POINT, Shape.DOUBTFUL_POINT, Shape.GROUPED_WITH_POINT)
_COMMA = _Mark(Shape.COMMA, Shape.DOUBTFUL_COMMA, Shape.GROUPED_WITH_COMMA)


def is_number(text: str) -> bool:
    if plain := _PLAIN_NUMBER_OR_WORD.match(text):
        return plain[1] is not None
    return text.strip() not in MISSING_NUMBERS and number_in(text, {}) is not None


def number_in(text: str, column: Collection[Shape]) -> float | None:
    """The value of a text in a column with these shapes, or None if it is no number."""
    text, shape = _tidied(text)
    if text in MISSING_NUMBERS:
        return math.nan
    if shape in (_POINT.grouped, _COMMA.doubtful) and _POINT.grouped in (shape, *column):
        text = text.replace(",", "")
    elif shape in (_COMMA.grouped, _POINT.doubtful) and _COMMA.grouped in (shape, *column):
        text = text.replace(".", "")
    is_code = text.endswith(("d", "D", "f", "F")) and not text.lower().endswith("inf")  # 12D, 3F
    return None if is_code else arff_number(text.replace(",", ".") if shape else text)


def are_long_ids(numbers: list[str]) -> bool:
    """Whether the numbers are all whole, and one has more digits than a cell holds."""
    return any(map(loses_digits, numbers)) and not any(_tidied(text)[1] for text in numbers)


def shapes_of(texts: Iterable[str], lines: Iterable[int]) -> Shapes:
    shapes: Shapes = {}
    for text, line in zip(texts, lines, strict=True):
        if shape := _tidied(text)[1]:
            shapes.setdefault(shape, (line, text))
    return shapes


def _tidied(text: str) -> tuple[str, Shape | None]:
    text = text.strip().translate(_TO_ASCII)
    if _OTHERWISE_GROUPED.fullmatch(text):
        text = re.sub(r"[^\d.,+-]", "", text)
    match = _SHAPE.fullmatch(text)
    return text, _SHAPE_OF_GROUP[match.lastindex or 0] if match else None


def refuse_doubtful_numbers(
    columns: dict[str, Shapes],
    declared: Collection[str],
    chosen: Collection[str],
    separator: str,
    file_name: str,
) -> None:
    """The `declared` columns are known to be numeric, and the `chosen` are so by an option."""
    in_file = {shape for shapes in columns.values() for shape in shapes}
    for name, shapes in columns.items():
        if doubtful := _doubtful_shape(shapes, in_file, separator, is_chosen=name in chosen):
            line, text = shapes[doubtful]
            whole = re.sub("[.,]", "", text)
            fault = (
                f"could be {text.replace(',', '.')} or {whole}. Save the file without thousands "
                "separators, and with one decimal mark throughout."
            )
            if not _doubtful_shape(shapes, in_file, separator, is_chosen=True):
                fault += " If the point is that mark, CSVLoader -R on this column says so."
        elif separator == "," and name not in declared and _may_be_lists(shapes):
            line, text = shapes[Shape.COMMA]
            fault = (
                "could be a number with a decimal comma, or a list. Write decimals with a point, "
                "or convert the file with CSVLoader: -R makes columns numeric and -N nominal."
            )
        else:
            continue
        message = f"{excerpt(text)} in column {excerpt(name)} {fault}"
        raise DataError(located(file_name, line, message))


def _may_be_lists(shapes: Shapes) -> bool:
    return Shape.COMMA in shapes and _COMMA.grouped not in shapes


def _doubtful_shape(
    column: Shapes, in_file: set[Shape], separator: str, *, is_chosen: bool
) -> Shape | None:
    """The column's own numbers count first, then the file's, then what its separator suggests."""
    for mark, other in ((_POINT, _COMMA), (_COMMA, _POINT)):
        if mark.doubtful not in column:
            continue
        if other.grouped in column:
            is_clear = not mark.is_proven_by(column)
        elif other.is_possible_in(column) or mark.is_proven_by(column):
            is_clear = not other.is_possible_in(column)
        else:
            # Semicolons part the fields where the comma is the decimal mark.
            usual = _COMMA if separator == ";" else _POINT
            is_usual = mark is usual or (is_chosen and mark is _POINT) or mark.is_proven_by(in_file)
            is_clear = is_usual and not other.is_possible_in(in_file)
        if not is_clear:
            return mark.doubtful
    return None
