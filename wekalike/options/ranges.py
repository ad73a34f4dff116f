"""Ranges of attributes or rows, such as `1,3-5,last`."""

import re

from wekalike.errors import OptionError

_ITEM = re.compile(r"(first|last|\d{1,10})(?:-(first|last|\d{1,10}))?", re.IGNORECASE | re.ASCII)


def tidy_range(text: str) -> str:
    """Check a range's form, and return it without blanks and empty items."""
    items = [item.strip() for item in text.split(",") if item.strip()]
    for item in items:
        if not _ITEM.fullmatch(item):
            raise OptionError(f"{item!r} is no part of a range such as 1,3-5,last")
    return ",".join(items)


def range_indices(text: str, count: int, *, invert: bool = False) -> list[int]:
    """The positions, from 0, that a range selects among `count`.

    Items keep their written order and repeats, and each runs upwards. Inverted, the result is
    all other positions in order.
    """
    selected: list[int] = []
    for item in filter(None, tidy_range(text).split(",")):
        ends = [_position(end, count, text) for end in item.split("-")]
        selected.extend(range(min(ends), max(ends) + 1))
    return sorted(set(range(count)).difference(selected)) if invert else selected


def single_index(text: str, count: int) -> int:
    """The position, from 0, that `first`, `last` or a number from 1 names."""
    if "-" in text or not _ITEM.fullmatch(text):
        raise OptionError(f"{text!r} is not first, last or a number from 1 to {count}.")
    return _position(text, count, text)


def _position(end: str, count: int, whole: str) -> int:
    number = {"first": 1, "last": count}.get(end.lower())
    number = int(end) if number is None else number
    if not 1 <= number <= count:
        raise OptionError(f"{whole!r} is out of range: positions run from 1 to {count}.")
    return number - 1
