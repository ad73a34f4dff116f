"""The letters of a SimpleDateFormat pattern, and how each is spelled in US English."""

import re
from itertools import pairwise
from typing import NamedTuple

from wekalike.errors import DataError
from wekalike.java.zones import ZONE_EXPRESSION

_LETTERS = "GyYMLdDEuaHkKhmsSzZX"
_PIECE = re.compile(r"([A-Za-z])\1*|''|'(?:[^']|'')++'|[^A-Za-z']+")
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_NAMES = {"G": ["BC", "AD"], "M": _MONTHS.split(), "E": _WEEKDAYS.split(), "a": ["AM", "PM"]}
_NUMBERS_OF_NAMES = {
    letter: {
        spelling.lower(): number
        for number, name in enumerate(names, 1)
        for spelling in (name, name[:3])
    }
    for letter, names in _NAMES.items()
}


class Field(NamedTuple):
    """A run of one letter. Names count from 1, and a zone is its offset in seconds."""

    letter: str
    width: int

    @property
    def is_zone(self) -> bool:
        return self.letter in "zZX"

    @property
    def is_named(self) -> bool:
        return self.letter in "GEa" or (self.letter == "M" and self.width >= 3)

    @property
    def is_numeric(self) -> bool:
        return not (self.is_zone or self.is_named)

    def expression(self, *, touches_number: bool) -> str:
        """A regular expression for the field's text, with no group that captures."""
        if self.is_zone:
            return ZONE_EXPRESSION
        if self.is_named:
            return f"(?i:{'|'.join(_NUMBERS_OF_NAMES[self.letter])})"
        return rf"\d{{1,{min(self.width, 18)}}}+" if touches_number else r"\d{1,18}+"

    def number(self, text: str) -> int:
        """The value of a name that fits `expression`."""
        return _NUMBERS_OF_NAMES[self.letter][text.lower()]

    def text(self, number: int, zone_name: str) -> str:
        if self.is_named:
            name = _NAMES[self.letter][number - 1]
            return name if self.width > 3 else name[:3]
        if self.is_zone:
            return self._zone_text(number, zone_name)
        return str(number % 100 if self == ("y", 2) else number).zfill(self.width)

    def _zone_text(self, offset: int, name: str) -> str:
        sign = "-" if offset < 0 else "+"
        hours, minutes = (f"{part:02}" for part in divmod(abs(offset) // 60, 60))
        if self.letter == "z":
            return name or f"GMT{sign}{hours}:{minutes}"
        if self.letter == "X" and offset == 0:
            return "Z"
        if self == ("X", 1) and minutes == "00":
            return sign + hours
        return f"{sign}{hours}{':' if self == ('X', 3) else ''}{minutes}"


def split_pattern(pattern: str) -> list[Field | str]:
    """The pattern's fields, and the literal texts between them."""
    pieces: list[Field | str] = []
    position = 0
    while position < len(pattern):
        match = _PIECE.match(pattern, position)
        if match is None:
            raise DataError(f"The date pattern {pattern!r} has a quote that is never closed.")
        position = match.end()
        if letter := match[1]:
            pieces.append(_field(letter, len(match[0]), pattern))
        elif match[0].startswith("'"):
            pieces.append(match[0][1:-1].replace("''", "'") or "'")
        else:
            pieces.append(match[0])
    return pieces


def slip_in(pieces: list[Field | str]) -> str | None:
    """The cure for a letter that is in the wrong case, if one evidently is."""
    fields = [piece for piece in pieces if isinstance(piece, Field)]
    letters = "".join(field.letter for field in fields)
    if "D" in letters and "M" in letters and "d" not in letters:
        return "D is the day of the year. Write d for the day of the month"
    if re.search("(?<![HhKk])m(?!s)", letters) and re.search("[yd]", letters):
        has_month = "M" in re.sub("[HhKk]M", "", letters)
        if not has_month:
            return "m is the minute. Write M for the month"
    for (before, between), (_, after) in pairwise(pairwise(pieces)):
        if between != ":" or isinstance(before, str) or isinstance(after, str):
            continue
        if before.letter in "HhKk" and after.letter == "M":
            return "M is the month. Write m for the minute"
        if before.letter == "m" and after.letter == "S":
            return "S is the millisecond. Write s for the second"
    return None


def _field(letter: str, width: int, pattern: str) -> Field:
    if letter not in _LETTERS:
        raise DataError(
            f"The date pattern {pattern!r} has the letter {letter}, which is not one of "
            f"{_LETTERS}. Put literal text in single quotes."
        )
    # Java's Y is the year of a week. Without a week it can only be a slip for y.
    return Field({"Y": "y", "L": "M"}.get(letter, letter), width)
