"""Ranges of attributes or rows, such as `1,3-5,last` or `age,height-weight`."""

import functools
import re
from collections.abc import Sequence
from typing import TypeAlias

from wekalike.errors import OptionError, did_you_mean

Among: TypeAlias = int | Sequence[str]
"""The names of the things that a range selects from or, if they have none, their number."""

_END = r"(?:first|last|\d{1,10})"
_POSITIONS = re.compile(rf"{_END}(?:-{_END})?", re.IGNORECASE | re.ASCII)


def tidy_range(text: str) -> str:
    """A range without blanks and empty items. Only the data can tell whether its names exist."""
    return ",".join(item.strip() for item in text.split(",") if item.strip())


def tidy_positions(text: str) -> str:
    """`tidy_range` for things without names, such as rows, which also checks its form."""
    for item in filter(None, tidy_range(text).split(",")):
        if not _POSITIONS.fullmatch(item):
            raise OptionError(f"{item!r} is no part of a range such as 1,3-5,last")
    return tidy_range(text)


def range_indices(text: str, among: Among, *, invert: bool = False) -> list[int]:
    """The positions, from 0, that a range selects. Pass `header.names` to allow names in it.

    Items keep their written order and repeats, and each runs upwards. Inverted, the result is
    all other positions in order.
    """
    selected = [at for ends in range_ends(text, among) for at in range(min(ends), max(ends) + 1)]
    return sorted(set(range(_count(among))).difference(selected)) if invert else selected


def range_ends(text: str, among: Among) -> list[tuple[int, int]]:
    """Where each item of a range starts and ends, as it is written.

    `first`, `last` and a number within range are positions, even if a column has that name. Any
    other item is a name, which may hold commas and hyphens, or two ends with a hyphen between.
    """
    text = tidy_positions(text) if isinstance(among, int) else tidy_range(text)
    items, names = text.split(",") if text else [], _Names(among)
    spans = []
    while items:
        size = names.longest_in(items)
        spans.append(names.ends(",".join(items[:size]), text))
        del items[:size]
    return spans


def single_index(text: str, among: Among) -> int:
    """The position, from 0, that `first`, `last`, a number from 1 or a name stands for."""
    names = _Names(among)
    if (position := names.position(tidy_range(text))) is None:
        if isinstance(among, int) and not text.isdecimal():
            raise OptionError(f"{text!r} is not first, last or a number from 1 to {among}.")
        raise names.unknown(text, text)
    return position


class _Names:
    def __init__(self, among: Among) -> None:
        self._count = _count(among)
        self._names = () if isinstance(among, int) else among

    @functools.cached_property
    def _places(self) -> dict[str, int]:
        return {tidy_range(name): place for place, name in enumerate(self._names)}

    @functools.cached_property
    def _most_items(self) -> int:
        return 1 + max((name.count(",") for name in self._places), default=0)

    def longest_in(self, items: list[str]) -> int:
        """How many of the first items make one name."""
        if _POSITIONS.fullmatch(items[0]):
            return 1
        sizes = range(min(self._most_items, len(items)), 1, -1)
        return next((size for size in sizes if ",".join(items[:size]) in self._places), 1)

    def position(self, word: str) -> int | None:
        if "-" not in word and _POSITIONS.fullmatch(word):
            number = {"first": 1, "last": self._count}.get(word.lower())
            number = int(word) if number is None else number
            if 1 <= number <= self._count:
                return number - 1
        return self._places.get(word)

    def ends(self, item: str, whole: str) -> tuple[int, int]:
        start, _, end = item.partition("-")
        if end and _POSITIONS.fullmatch(item) and (span := self._span(start, end)):
            return span
        if (position := self.position(item)) is not None:
            return position, position
        for hyphen in re.finditer("-", item):
            if span := self._span(item[: hyphen.start()], item[hyphen.end() :]):
                return span
        raise self.unknown(item, whole)

    def unknown(self, item: str, whole: str) -> OptionError:
        if _POSITIONS.fullmatch(item):
            return OptionError(f"{whole!r} is out of range: positions run from 1 to {self._count}.")
        return OptionError(
            f"{item!r} is neither a name in the data nor a position from 1 to {self._count}."
            f"{did_you_mean(item, self._names)}"
        )

    def _span(self, start: str, end: str) -> tuple[int, int] | None:
        first, second = self.position(start), self.position(end)
        return None if first is None or second is None else (first, second)


def _count(among: Among) -> int:
    return among if isinstance(among, int) else len(among)
