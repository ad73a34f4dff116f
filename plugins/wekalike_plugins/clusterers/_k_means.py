"""Runs of k-means on rows that are prepared once."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import DistanceFunction, Floats, Header, Ints, Random, parallel_map
from wekalike.plugin.ensembles import thread_count
from wekalike.plugin.java import total
from wekalike_plugins.clusterers._columns import label_starts
from wekalike_plugins.clusterers._lloyd import Lloyd
from wekalike_plugins.clusterers._space import Space
from wekalike_plugins.common.totals import column_moments

_DIFFERENCES_PER_TASK = 2**23  # About a millisecond, which pays for a thread.
_ROW_STEP = 256  # A multiple of the rows of a tile.


class Partition(NamedTuple):
    clusters: Ints  # by row
    centres: Floats
    sizes: Floats
    counts: Floats  # by cluster and the slots of `label_starts`; the extra slot is for gaps
    order: Ints  # in which the rows were summed
    rounds: int


class KMeans:
    def __init__(
        self, distance: DistanceFunction, header: Header, cells: Floats, weights: Floats
    ) -> None:
        self.cells, self.weights = cells, weights
        self.space = Space.of(distance, header, cells)
        self.file_order = np.arange(len(cells))
        self._points = self.space.points(cells)
        self._starts = label_starts(header)
        self._is_plain = not (self._starts[-1] or np.isnan(cells).any())
        self._ranked = np.empty((0, 1), dtype=np.intp)
        if not self.space.squares:
            self._ranked = np.ascontiguousarray(cells.T).argsort(axis=1)

    def random_starts(self, count: int, random: Random) -> tuple[list[int], Ints]:
        """Distinct rows, and the partly shuffled order that drawing them leaves."""
        order = self.file_order.copy()
        found: dict[bytes, int] = {}
        for place in reversed(range(len(order))):
            other = random.next_below(place + 1)
            order[place], order[other] = order[other], order[place]
            found.setdefault(comparable(self.cells[order[place]]).tobytes(), int(order[place]))
            if len(found) == count:
                break
        return list(found.values()), order

    def spread_starts(self, count: int, random: Random) -> list[int]:
        """k-means++, but by the distance and not its square."""
        starts = [random.next_below(len(self.cells))]
        least = np.full(len(self.cells), np.inf)
        while len(starts) < min(count, len(self.cells)):
            sums = self._points.nearest(self.cells[starts[-1:]])[1]
            least = np.minimum(least, self.space.distances(sums))
            if not (whole := total(least)) > 0:
                break
            shares = np.cumsum(least[:-1] / whole)
            starts.append(int(np.searchsorted(shares, random.next_double(), side="right")))
        return starts

    def run(self, centres: Floats, order: Ints, most_rounds: int) -> Partition:
        lloyd, rows = self._lloyd(centres, order), len(self.cells)
        step = (_DIFFERENCES_PER_TASK // centres.size // _ROW_STEP + 1) * _ROW_STEP
        tasks = [slice(first, min(first + step, rows)) for first in range(0, rows, step)]
        is_shared = len(tasks) > 1 and thread_count() > 1
        rounds, has_changed = (0, True) if is_shared else (lloyd.run(most_rounds), False)
        while has_changed and rounds < most_rounds:
            parallel_map(lloyd.assign, tasks)
            rounds, has_changed = rounds + 1, lloyd.update()
        return Partition(*lloyd.result(), order, rounds)

    def whole(self) -> Partition:
        """All rows as one cluster."""
        lloyd = self._lloyd(self.cells[:1], self.file_order)
        lloyd.update()
        return Partition(*lloyd.result(), self.file_order, 0)

    def error(self, partition: Partition) -> float:
        nearest, sums = self._points.nearest(partition.centres, float(self.space.squares))
        errors = self.space.distances(sums)
        if self.space.squares:
            errors = errors * (errors * self.weights)
        return total(np.bincount(nearest[partition.order], errors[partition.order]))

    def deviations(self, partition: Partition) -> Floats:
        """By cluster and column; NaN unless the known values weigh more than 1."""
        clusters = partition.clusters[partition.order]
        grouped = partition.order[clusters.argsort(kind="stable")]
        members = np.split(grouped, np.bincount(clusters).cumsum()[:-1])
        return np.sqrt([column_moments(self.cells[at], self.weights[at])[3] for at in members])

    def _lloyd(self, centres: Floats, order: Ints) -> Lloyd:
        rows = self._points, self.cells, self.weights
        return Lloyd(*rows, self._starts, self._is_plain, self._ranked, order, centres)


def comparable(cells: Floats) -> Floats:
    """Cells whose bytes are equal if their values are, or if both are missing."""
    return np.where(np.isnan(cells), np.inf, cells + 0.0)
