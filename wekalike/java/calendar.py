"""Java's calendar, which is Julian before 15 October 1582, and the local time zone.

Days count from 1 January 1970. Year 0 is 1 BC.
"""

import functools
import os
import sys
import time

SECONDS_PER_DAY = 86_400

_FIRST_GREGORIAN_DATE = (1582, 10, 15)
_FIRST_GREGORIAN_DAY = -141_427
# From 1 March of year 0 in each calendar. Years that start in March end with the leap day.
_GREGORIAN_DAYS_TO_1970 = 719_468
_JULIAN_DAYS_TO_1970 = 719_470
_LATEST_ZONE_RULE = 253_402_300_799  # The end of year 9999, in seconds.
_UTC = ("UTC", "UTC")
_HAS_TZSET = hasattr(time, "tzset")  # Not on Windows, nor in conda-forge's Python for ARM.


@functools.lru_cache(maxsize=2**16)
def day_number(year: int, month: int, day: int) -> int | None:
    """The day of a date, or None if there is no such date."""
    march_year, march_month = divmod(12 * year + month - 3, 12)
    number = 365 * march_year + march_year // 4 + (153 * march_month + 2) // 5 + day - 1
    if (year, month, day) >= _FIRST_GREGORIAN_DATE:
        number += march_year // 400 - march_year // 100 - _GREGORIAN_DAYS_TO_1970
    else:
        number -= _JULIAN_DAYS_TO_1970
    return number if civil_date(number) == (year, month, day) else None


def civil_date(number: int) -> tuple[int, int, int]:
    """The year, month and day of a day."""
    if number >= _FIRST_GREGORIAN_DAY:
        century, quarter_days = divmod(4 * (number + _GREGORIAN_DAYS_TO_1970) + 3, 146_097)
        days = quarter_days // 4
    else:
        century, days = 0, number + _JULIAN_DAYS_TO_1970
    march_year, quarter_days = divmod(4 * days + 3, 1461)
    march_month, fifths = divmod(5 * (quarter_days // 4) + 2, 153)
    year, month = divmod(12 * (100 * century + march_year) + march_month + 2, 12)
    return year, month + 1, fifths // 5 + 1


def new_years_day(year: int) -> int:
    return day_number(year, 1, 1) or 0


def weekday(number: int) -> int:
    """From 1 for Monday to 7 for Sunday."""
    return (number + 3) % 7 + 1


def reread_local_zone() -> None:
    """Follow a change of the variable TZ."""
    if _HAS_TZSET:
        time.tzset()
    elif sys.platform != "win32":
        import ctypes

        ctypes.CDLL(None).tzset()


def _is_utc() -> bool:
    return time.tzname == _UTC if _HAS_TZSET else os.environ.get("TZ") == "UTC"


def local_zone(seconds: int) -> tuple[int, str]:
    """The local zone's offset from UTC, in seconds, and its name at an instant."""
    if _is_utc():
        return 0, "UTC"
    if sys.platform == "win32":
        from wekalike.java.windows_zone import offset_and_name

        return offset_and_name(seconds)
    local = time.localtime(max(-_LATEST_ZONE_RULE, min(seconds, _LATEST_ZONE_RULE)))
    return local.tm_gmtoff, local.tm_zone


def local_instant(wall_seconds: int) -> int | None:
    """When local clocks show a time: the later if they do so twice, None if they skip it."""
    if _is_utc():
        return wall_seconds
    for nearby in (wall_seconds + SECONDS_PER_DAY, wall_seconds - SECONDS_PER_DAY):
        offset = local_zone(nearby)[0]
        if local_zone(wall_seconds - offset)[0] == offset:
            return wall_seconds - offset
    return None
