"""Signs that a CSV file, read by the rules, is not what its author meant."""

import re
from collections.abc import Iterator
from itertools import islice

from wekalike.data import Attribute
from wekalike.data.spelling import means_missing, plainest
from wekalike.errors import warn
from wekalike.formats._csv_cells import Column
from wekalike.formats.csv_numbers import is_number, number_in
from wekalike.formats.messages import excerpt, located
from wekalike.formats.numbers import loses_digits

_TEXTS_LOOKED_AT = 1000
_CURRENCY = "[$€£¥₹]"
_WITH_UNIT = re.compile(rf"-?{_CURRENCY} ?-?\d[\d.,]*|-?\d[\d.,]*\s?(?:%|{_CURRENCY})")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.IGNORECASE)


def warn_of_total(columns: list[Column], last_line: int, file_name: str) -> None:
    """Whatever the column's type, since a role often falls on the one that names the row."""
    for column in columns:
        if _ends_in_total(column, last_line):
            message = f"The row {excerpt(column.texts[-1])} is read as data. Remove it if it sums."
            warn(located(file_name, last_line, message))


def _ends_in_total(column: Column, last_line: int) -> bool:
    is_new_in_last_row = bool(column.texts) and column.lines[-1] == last_line
    return is_new_in_last_row and bool(_TOTAL.fullmatch(column.texts[-1]))


def warn_of_slips(inferred: list[tuple[Attribute, Column]], last_line: int, file_name: str) -> None:
    """`inferred` has the columns of text whose type nobody chose."""
    for attribute, column in inferred:
        for line, message in _slips(attribute, column, last_line):
            warn(located(file_name, line, message))


def _slips(attribute: Attribute, column: Column, last_line: int) -> Iterator[tuple[int, str]]:
    name = excerpt(attribute.name)
    first_texts = column.texts[:_TEXTS_LOOKED_AT]
    if _ends_in_total(column, last_line):
        return
    if _is_mostly_numbers(first_texts):
        yield from islice(_why_not_numeric(name, column), 1)
    else:
        spellings: dict[str, str] = {}
        for text, line in zip(first_texts, column.lines, strict=False):
            other = spellings.setdefault(plainest(text), text)
            if other != text and text in attribute.labels:
                pair = f"{excerpt(other)} and {excerpt(text)}"
                yield line, f"{pair} are two labels in column {name}. If they are one, spell it so."
                return


def _why_not_numeric(name: str, column: Column) -> Iterator[tuple[int, str]]:
    for text, line in zip(column.texts, column.lines, strict=True):
        if number_in(text, ()) is None:
            cure = "To make it numeric, write plain numbers, and ? for missing ones."
            if _WITH_UNIT.fullmatch(text) or means_missing(text):
                cure = f"--numeric {name} reads it."
            yield line, f"{excerpt(text)} is not a number, so column {name} is nominal. {cure}"
    for text, line in zip(column.texts, column.lines, strict=True):
        if loses_digits(text):
            fault = f"{excerpt(text)} has more digits than a number holds"
            yield line, f"{fault}, so column {name} is nominal. CSVLoader -R rounds it instead."


def _is_mostly_numbers(texts: list[str]) -> bool:
    with_digits = [text for text in texts if len(text) < 40 and re.search(r"\d", text)]
    numbers = sum(is_number(text) or bool(_WITH_UNIT.fullmatch(text)) for text in with_digits)
    return 2 * numbers > len(texts)
