"""Numbers and dates as people write them, read as cells."""

import contextlib
import functools
import math
import re
from datetime import datetime
from typing import TYPE_CHECKING

from wekalike.data.amounts import amount_in
from wekalike.data.clock import instant_of
from wekalike.data.header import Attribute, Kind
from wekalike.data.spelling import means_missing
from wekalike.errors import DataError

if TYPE_CHECKING:
    from wekalike.java.dates import DatePattern

_YEAR = re.compile("[0-9]{4}")


def written_cell(attribute: Attribute, text: str) -> float:
    """The cell of a numeric or date attribute for a text. Only a role admits units."""
    if means_missing(text):
        return math.nan
    if attribute.kind is Kind.DATE:
        cell = date_in(text, attribute.date_format)
        expected = f"a date in the pattern {attribute.date_format!r}"
    else:
        cell, expected = _number(attribute, text), "a number"
    if cell is None:
        raise DataError(
            f"{text[:60]!r} in column {attribute.name!r} is not {expected}. Correct it, or leave "
            "the cell empty."
        )
    return cell


def number_in(text: str, decimal_mark: str) -> float | None:
    """An amount with this decimal mark or, failing that, a number as programs write it."""
    if amount := amount_in(text, decimal_mark):
        return amount.value
    return _plain_number(text)


def date_in(text: str, pattern: str) -> float | None:
    """ISO 8601 is read under any pattern, and so is a date whose time of day is left out."""
    text = text.strip()
    if pattern.startswith("yyyy-MM-dd") and (cell := _iso_date(text)) is not None:
        return cell
    # Under yyyy, Java would take 25 for the year 25.
    if "yyyy" not in pattern or _YEAR.search(text):
        for each in _with_and_without_time(pattern):
            with contextlib.suppress(DataError):
                return each.parse(text)
    return _iso_date(text)


@functools.lru_cache(maxsize=256)
def _with_and_without_time(pattern: str) -> "list[DatePattern]":
    from wekalike.java.dates import date_pattern

    day = re.sub(r"(?:,? |'T')[Hh].*", "", pattern)
    return [date_pattern(each) for each in ([pattern, day] if "yy" in day else [pattern])]


def _number(attribute: Attribute, text: str) -> float | None:
    if attribute.decimal_mark:
        return number_in(text, attribute.decimal_mark)
    if (plain := _plain_number(text)) is not None:
        return plain
    amounts = {amount for mark in ".," if (amount := amount_in(text, mark))}
    allowed = [value for value, unit in amounts if attribute.role or not unit]
    return allowed[0] if len(allowed) == 1 else None


def _plain_number(text: str) -> float | None:
    try:
        return None if "_" in text else float(text)
    except ValueError:
        return None


def _iso_date(text: str) -> float | None:
    try:
        return instant_of(datetime.fromisoformat(text)) if text[4:5] == "-" else None
    except ValueError:
        return None
