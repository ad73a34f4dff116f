"""Features of dates: their distances from a start and from each other, and their cycles."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Attribute, Dataset
from wekalike.data.clock import to_local
from wekalike.data.labels import indices_of
from wekalike.roles.features import Features, Made
from wekalike.roles.targets import Targets

Part: TypeAlias = Literal["hour", "weekday", "month", "known"]

_DAY = 86_400_000
_THURSDAY = 3  # 1 January 1970
_MOST_PAIRED = 6
_PARTS: dict[Part, tuple[int, list[str]]] = {
    "hour": (1, [str(hour) for hour in range(24)]),
    "weekday": (7, ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]),
    "month": (365, "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()),  # noqa: SIM905
    "known": (-1, ["no", "yes"]),
}
"""The days that the data must span to show a cycle, and the labels."""


class Days(Features):
    """From `start` to a date or, with two columns, from the first date to the second."""

    start: float = 0.0

    def cells(self, data: Dataset) -> Floats:
        *earlier, later = (_local_times(data, column) for column in self.columns)
        return ((later - (earlier[0] if earlier else self.start)) / _DAY)[:, None]


class DatePart(Features):
    part: Part

    def cells(self, data: Dataset) -> Floats:
        times = _local_times(data, self.columns[0])
        if self.part == "known":
            cells = 1.0 - np.isnan(times)
        elif self.part == "hour":
            cells = times % _DAY // (_DAY / 24)
        elif self.part == "weekday":
            cells = (times // _DAY + _THURSDAY) % 7
        else:
            months = times.astype("datetime64[ms]").astype("datetime64[M]").astype(np.int64)
            cells = np.where(np.isnan(times), np.nan, months % 12)
        return cells[:, None]


def date_features(
    data: Dataset, columns: Sequence[int], targets: Targets | None, *, nominal: bool
) -> Iterator[Made]:
    """A cycle is a feature only if the class differs along it, since noise weakens a learner."""
    names = data.header.names
    for column in columns:
        times = _local_times(data, column)
        known = times[~np.isnan(times)] if np.isfinite(times).any() else np.zeros(1)
        start = int(known.min() // _DAY)
        days = Days(columns=(column,), start=float(start * _DAY))
        name = f"{names[column]} (days since {np.datetime64(start, 'D')})"
        yield Made(days, [Attribute(name)], days.cells(data))
        for part, (cycle, labels) in _PARTS.items():
            if targets is None or np.ptp(known) <= cycle * _DAY:
                continue
            features = DatePart(columns=(column,), part=part)
            cells = features.cells(data)
            if targets.differ_between(indices_of(cells[:, 0]), len(labels)):
                name = f"{names[column]} ({part})"
                yield Made(
                    features,
                    [Attribute.nominal(name, labels) if nominal else Attribute(name)],
                    cells,
                )
    for pair in itertools.combinations(columns[:_MOST_PAIRED], 2):
        is_reversed = np.nansum(Days(columns=pair).cells(data)) < 0
        first, second = pair[::-1] if is_reversed else pair
        days = Days(columns=(first, second))
        name = f"{names[first]} to {names[second]} (days)"
        yield Made(days, [Attribute(name)], days.cells(data))


def _local_times(data: Dataset, column: int) -> Floats:
    return to_local(data.column(column))
