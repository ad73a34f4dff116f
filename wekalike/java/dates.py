"""Dates in the patterns of Java's SimpleDateFormat, as milliseconds since 1970."""

import functools
import math
import re
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import starmap, zip_longest

from wekalike.errors import DataError
from wekalike.java.calendar import (
    SECONDS_PER_DAY,
    civil_date,
    day_number,
    local_instant,
    local_zone,
    new_years_day,
    weekday,
)
from wekalike.java.date_fields import Field, slip_in, split_pattern
from wekalike.java.zones import ZONE_EXPRESSION, shared_offset, zone_offset

DEFAULT_DATE_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"
"""The pattern of a date attribute that names none."""

_HOUR_RANGES = {"H": range(24), "k": range(1, 25), "K": range(12), "h": range(1, 13)}
_LONGEST_TIME = 2**63 - 1  # Java holds a date in a long.
_LAST_YEAR = 292_000_000  # Soon after it, the milliseconds no longer fit.
_HALF_DAYS = " Write HH for hours from 0 to 23, or add a for AM and PM."
_ISO_PATTERN = re.compile(r"yyyy-MM-dd(?:(?:'T'| )HH:mm(?::ss)?)?")
# Zeros and punctuation, and then perhaps a zone.
_IDLE_TEXT = re.compile(rf"(?:T(?=0))?[\s0:.,;]*+({ZONE_EXPRESSION})?[\s.,;]*", re.ASCII)
_EPOCH, _SECOND = datetime(1970, 1, 1), timedelta(seconds=1)
_GREGORIAN_SECONDS = range(-12_000_000_000, 253_000_000_000)  # The years 1589 to 9987.


def format_date(milliseconds: float, pattern: str) -> str:
    return date_pattern(pattern).format(milliseconds)


def parse_date(text: str, pattern: str) -> float:
    """Raise `DataError` if the text does not fit, or goes on in a way that changes the time."""
    return date_pattern(pattern).parse(text)


@functools.lru_cache(maxsize=256)
def date_pattern(pattern: str) -> "DatePattern":
    """Compile a Java date pattern. Raise `DataError` if it is malformed."""
    return _IsoPattern(pattern) if _ISO_PATTERN.fullmatch(pattern) else DatePattern(pattern)


class DatePattern:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._pieces = split_pattern(pattern)
        fields = [piece for piece in self._pieces if isinstance(piece, Field)]
        self._readers = [
            (group, field.letter, _reader(field, pattern))
            for group, field in enumerate(fields, 1)
            if not field.is_zone
        ]
        self._zone_group = next((at for at, field in enumerate(fields, 1) if field.is_zone), 0)
        self._names_zone = any(field.letter == "z" for field in fields)
        self._hour_letter = next(
            (each.letter for each in fields if each.letter in _HOUR_RANGES), ""
        )
        short_years = (field.letter == "y" and field.width <= 2 for field in fields)
        self._short_year_group = next((at for at, short in enumerate(short_years, 1) if short), 0)
        neighbours = zip_longest(self._pieces, self._pieces[1:])
        self._expression = re.compile("".join(starmap(_expression, neighbours)), re.ASCII)

    def refuse_slips(self) -> None:
        """Refuse a pattern that would misread its dates. Saved models may still hold one."""
        if cure := slip_in(self._pieces):
            raise DataError(f"In the date pattern {self._pattern!r}, {cure}.")

    def parse(self, text: str) -> float:
        match = self._expression.match(text)
        if match is None:
            raise self._misfit(text)
        fields = {letter: read(match[group]) for group, letter, read in self._readers}
        if self._short_year_group and len(match[self._short_year_group]) == 2:
            fields["y"] = _year_near_today(fields)
        day, second = _day(fields), self._second_of_day(fields)
        if day is None or second is None or fields.get("S", 0) > 999:
            is_afternoon = "a" not in fields and 12 < fields.get("h", 0) < 24
            raise self._misfit(text, _HALF_DAYS * is_afternoon)
        wall = SECONDS_PER_DAY * day + second
        instant = self._instant(wall, match)
        if match.end() < len(text):
            self._check_rest(text, text[match.end() :], wall, instant)
        if fields.get("h") == 12 and "a" not in fields:
            raise self._misfit(text, f" 12 could be noon or midnight.{_HALF_DAYS}")
        return float(1000 * instant + fields.get("S", 0))

    def _instant(self, wall: int, match: re.Match[str]) -> int:
        text = match.string
        if self._zone_group:
            if (offset := zone_offset(zone := match[self._zone_group], wall)) is None:
                fault = f" {zone!r} names no time zone, or several. Write an offset, such as +0530."
                raise self._misfit(text, fault)
            return wall - offset
        instant = local_instant(wall)
        if instant is None and not self._hour_letter:  # Summer time began at midnight.
            instant = local_instant(wall + 3600)
        if instant is None:
            raise self._misfit(text, " Local clocks skipped that time; set TZ to the data's zone.")
        return instant

    def _check_rest(self, text: str, rest: str, wall: int, instant: int) -> None:
        """What the pattern leaves over may only repeat what has been assumed."""
        idle = _IDLE_TEXT.fullmatch(rest)
        if idle and (idle[1] is None or zone_offset(idle[1], wall) == wall - instant):
            return
        raise self._misfit(
            text,
            f" {rest[:60]!r} is left over. Add it to the pattern: HH:mm:ss.SSS reads a time of "
            "day, hh with a reads AM and PM, and XXX or z reads a zone.",
        )

    def format(self, milliseconds: float) -> str:
        whole = int(max(-_LONGEST_TIME - 1, min(milliseconds, _LONGEST_TIME)))
        instant, millisecond = divmod(whole, 1000)
        offset, zone_name = local_zone(instant)
        if self._names_zone and shared_offset(zone_name, instant + offset) != offset:
            zone_name = ""
        day, second = divmod(instant + offset, SECONDS_PER_DAY)
        hour = second // 3600
        fields = {
            **_day_fields(day),
            "H": hour,
            "k": hour or 24,
            "K": hour % 12,
            "h": hour % 12 or 12,
            "a": 1 + hour // 12,
            "m": second // 60 % 60,
            "s": second % 60,
            "S": millisecond,
            "z": offset,
            "Z": offset,
            "X": offset,
        }
        return "".join(
            piece if isinstance(piece, str) else piece.text(fields[piece.letter], zone_name)
            for piece in self._pieces
        )

    def _second_of_day(self, fields: dict[str, int]) -> int | None:
        letter = self._hour_letter or "K"
        hour, minute, second = fields.get(letter, 0), fields.get("m", 0), fields.get("s", 0)
        if hour not in _HOUR_RANGES[letter] or minute > 59 or second > 59:
            return None
        hour = hour % 24 if letter in "Hk" else hour % 12 + 12 * (fields.get("a") == 2)
        if "a" in fields and fields["a"] != 1 + hour // 12:
            return None
        return 3600 * hour + 60 * minute + second

    def _misfit(self, text: str, reason: str = "") -> DataError:
        return DataError(f"{text[:60]!r} is not a date in the pattern {self._pattern!r}.{reason}")


class _IsoPattern(DatePattern):
    """The commonest patterns, several times as fast wherever `datetime` agrees with Java."""

    def __init__(self, pattern: str) -> None:
        super().__init__(pattern)
        layout = pattern.replace("'", "")
        self._length = len(layout)
        self._separator = "T" if "T" in layout else " "
        self._has_layout = re.compile(re.sub("[yMdHms]", "[0-9]", layout)).fullmatch

    def parse(self, text: str) -> float:
        if not self._has_layout(text) or text[11:13] == "24":
            return super().parse(text)
        try:
            wall = (datetime.fromisoformat(text) - _EPOCH) // _SECOND
        except ValueError:
            return super().parse(text)
        instant = local_instant(wall) if wall in _GREGORIAN_SECONDS else None
        return super().parse(text) if instant is None else 1000.0 * instant

    def format(self, milliseconds: float) -> str:
        if not math.isfinite(milliseconds):
            return super().format(milliseconds)
        instant = int(milliseconds) // 1000
        if instant not in _GREGORIAN_SECONDS:
            return super().format(milliseconds)
        wall = _EPOCH + _SECOND * (instant + local_zone(instant)[0])
        return wall.isoformat(self._separator)[: self._length]


def _reader(field: Field, pattern: str) -> Callable[[str], int]:
    if field.letter == "S" and re.search("[.,]SSS", pattern):
        return lambda digits: int(digits.ljust(3, "0"))  # Java would write 5 ms as .005.
    return int if field.is_numeric else field.number


def _expression(piece: Field | str, following: Field | str | None) -> str:
    if isinstance(piece, str):
        return re.escape(piece)
    touches_number = isinstance(following, Field) and following.is_numeric
    return rf"[ \t]*+((?>{piece.expression(touches_number=touches_number)}))"


def _year_near_today(fields: dict[str, int]) -> int:
    """A two-digit year falls in the century that began 80 years ago today."""
    today = time.localtime()
    first_year = today.tm_year - 80
    year = first_year + (fields["y"] - first_year) % 100
    date = (year, fields.get("M", 1), fields.get("d", 1))
    return year + 100 if date <= (first_year, today.tm_mon, today.tm_mday) else year


def _day(fields: dict[str, int]) -> int | None:
    """None if a field is out of range, or contradicts another."""
    year = fields.get("y", 1970)
    if not 0 < year <= _LAST_YEAR:
        return None
    if fields.get("G") == 1:
        year = 1 - year
    if "D" in fields and "d" not in fields:
        day = new_years_day(year) + fields["D"] - 1
        return day if civil_date(day)[0] == year else None
    dated = day_number(year, fields.get("M", 1), fields.get("d", 1))
    named_weekday = fields.get("E", fields.get("u"))
    if dated is None or named_weekday is None:
        return dated
    if "d" not in fields and 1 <= named_weekday <= 7:
        return dated + (named_weekday - weekday(dated)) % 7
    return dated if weekday(dated) == named_weekday else None


@functools.lru_cache(maxsize=2**12)
def _day_fields(day: int) -> dict[str, int]:
    year, month, day_of_month = civil_date(day)
    return {
        "G": 2 if year > 0 else 1,
        "y": year if year > 0 else 1 - year,
        "M": month,
        "d": day_of_month,
        "D": day - new_years_day(year) + 1,
        "E": weekday(day),
        "u": weekday(day),
    }
