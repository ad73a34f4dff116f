"""The letters of a SimpleDateFormat pattern, and how each is spelled in US English."""

import re
from typing import NamedTuple

from wekalike.errors import DataError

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
_ZONE_HOURS = {
    "Z": 0,
    "UTC": 0,
    "GMT": 0,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "MSK": 3,
    "JST": 9,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
}
_OFFSET = r"[+-](?:(?:[01]\d|2[0-3])(?::?[0-5]\d)?|\d(?::[0-5]\d)?(?!\d))"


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
            return f"(?i:(?:GMT|UTC)?{_OFFSET}|{'|'.join(_ZONE_HOURS)})"
        if self.is_named:
            return f"(?i:{'|'.join(_NUMBERS_OF_NAMES[self.letter])})"
        return rf"\d{{1,{min(self.width, 18)}}}+" if touches_number else r"\d{1,18}+"

    def number(self, text: str) -> int:
        """The value of a text that fits `expression`."""
        if self.is_named:
            return _NUMBERS_OF_NAMES[self.letter][text.lower()]
        if not self.is_zone:
            return int(text)
        if not (offset := re.search(r"([+-])(\d\d?):?(\d\d)?", text)):
            return 3600 * _ZONE_HOURS[text.upper()]
        sign, hours, minutes = offset.groups("0")
        return int(f"{sign}60") * (60 * int(hours) + int(minutes))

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
            is_readable = _ZONE_HOURS.get(name) == offset / 3600
            return name if is_readable else f"GMT{sign}{hours}:{minutes}"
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


def _field(letter: str, width: int, pattern: str) -> Field:
    if letter not in _LETTERS:
        raise DataError(
            f"The date pattern {pattern!r} has the letter {letter}, which is not one of "
            f"{_LETTERS}. Put literal text in single quotes."
        )
    # Java's Y is the year of a week. Without a week it can only be a slip for y.
    return Field({"Y": "y", "L": "M"}.get(letter, letter), width)
