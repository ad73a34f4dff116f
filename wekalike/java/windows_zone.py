"""The local time zone on Windows, whose C library is wrong before 1970 and after 2037."""

import functools
import os
import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from wekalike.errors import warn

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EARLIEST, _LATEST = -62_135_424_000, 253_402_128_000  # Two days within what datetime holds.
_FIXED_OFFSET = re.compile(r"([A-Za-z]{3,})([+-]?)(\d\d?)(?::(\d\d))?")


def offset_and_name(seconds: int) -> tuple[int, str]:
    instant = _EPOCH + timedelta(seconds=max(_EARLIEST, min(seconds, _LATEST)))
    local = instant.astimezone(_zone(os.environ.get("TZ")))
    return int((local.utcoffset() or timedelta()).total_seconds()), local.tzname() or ""


@functools.cache
def _zone(name: str | None) -> tzinfo:
    """TZ is read as on other platforms: offsets count westwards, and an unknown zone is UTC."""
    if not name:
        import tzlocal

        system_zone: tzinfo = tzlocal.get_localzone()
        return system_zone
    if fixed := _FIXED_OFFSET.fullmatch(name):
        offset = timedelta(hours=int(fixed[3]) % 24, minutes=int(fixed[4] or 0) % 60)
        return timezone(offset if fixed[2] == "-" else -offset, fixed[1])
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        warn(f"The time zone {name} is unknown, so UTC is used. Name one such as Europe/Berlin.")
        return UTC
