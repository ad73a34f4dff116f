"""Date cells count from 1970 in UTC, and times with no zone are local, as in data files."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import numpy as np

from wekalike.arrays import Floats
from wekalike.java.calendar import SECONDS_PER_DAY, local_instant, local_zone

_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
_FEW = 16


def instant_of(moment: datetime) -> float:
    if moment.tzinfo is not None:
        return float((moment - _EPOCH) // _MILLISECOND)
    wall = (moment.replace(tzinfo=UTC) - _EPOCH) // _MILLISECOND
    return float(wall - 1000 * _offset_at_wall_time(wall // 1000))


def from_local(wall_times: Floats) -> Floats:
    """The instants at which local clocks show these times. Both are in milliseconds."""
    return wall_times - _offsets(wall_times, _offset_at_wall_time)


def to_local(instants: Floats) -> Floats:
    return instants + _offsets(instants, _offset_at_instant)


def needs_zone(instants: Floats) -> bool:
    """Whether a local time would be read as another instant, as in autumn's repeated hour."""
    return not np.array_equal(from_local(to_local(instants)), instants, equal_nan=True)


def _offset_at_instant(seconds: int) -> int:
    return local_zone(seconds)[0]


def _offset_at_wall_time(seconds: int) -> int:
    instant = local_instant(seconds)
    if instant is None:  # The clocks skip this time, so it is read as if they had not yet.
        return _offset_at_instant(seconds - SECONDS_PER_DAY)
    return seconds - instant


def _offsets(times: Floats, offset_at: Callable[[int], int]) -> Floats:
    """The zone is asked once per day that occurs, and per row only on a day when it changes."""
    if len(times) < _FEW:
        known = (time if time == time else 0 for time in times.tolist())
        return np.array([1000.0 * offset_at(int(time // 1000)) for time in known])
    seconds = (np.nan_to_num(times) // 1000).astype(np.int64)
    days, day_of_row = np.unique(seconds // SECONDS_PER_DAY, return_inverse=True)
    mornings, nights = (
        np.array([offset_at(day * SECONDS_PER_DAY + second) for day in days.tolist()], np.float64)
        for second in (0, SECONDS_PER_DAY - 1)
    )
    offsets: Floats = mornings[day_of_row]
    changing = (mornings != nights)[day_of_row]
    offsets[changing] = [offset_at(second) for second in seconds[changing].tolist()]
    return 1000 * offsets
