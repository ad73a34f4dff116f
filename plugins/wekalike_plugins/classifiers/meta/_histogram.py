"""The density of a numeric class, from the probabilities of its bins."""

import math
from collections.abc import Callable
from functools import cached_property
from statistics import NormalDist

import numpy as np

from wekalike.plugin import Floats, Ints, Record
from wekalike.plugin.evaluation import Intervals
from wekalike.plugin.java import EPSILON, divide, exp, log, row_totals, weka_order
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.features import is_far_from_zero

_STEPS = 1000  # of the grid on which a density is integrated
_MEDIAN_LEVEL = 0.95  # sets how far the grid reaches into the tails


class Histogram(Record):
    """The training classes with their bins, and cells of about equal frequency."""

    borders: Floats  # of the cells, from the least class to the greatest
    targets: Floats  # by training row, as is the next
    bins: Ints
    means: Floats  # by bin, 0 if it is empty

    @cached_property
    def sizes(self) -> Ints:
        """The rows in each bin."""
        return np.bincount(self.bins, minlength=len(self.means))

    def fits(self, bins: int) -> bool:
        return (
            self.borders.ndim == 1
            and self.borders.size > 1
            and self.targets.shape == self.bins.shape == (self.bins.size,)
            and bool(((self.bins >= 0) & (self.bins < bins)).all())
            and self.means.shape == (bins,)
        )

    def sums(self, chances: Floats) -> Floats:
        """For each row of chances: the weight of each cell, their total, and the class's variance.

        Cells of almost equal density are sorted, so the order of adding decides the intervals.
        """
        values, places = np.unique(self.targets, return_inverse=True)
        cells = np.searchsorted(self.borders[1:-1], values, side="right")
        is_far = is_far_from_zero(values[:1], self.targets.std(keepdims=True))
        shifted = self.targets - values[0] * is_far
        powers = np.array([np.ones(len(shifted)), shifted, shifted * shifted])
        result = np.empty((len(chances), len(self.borders) + 1))
        for row, by_bin in enumerate(chances * len(places) / np.maximum(self.sizes, 1)):
            weights = by_bin[self.bins]
            weight, first, second = row_totals(powers * weights).tolist()
            result[row, :-2] = np.bincount(cells, np.bincount(places, weights), result.shape[1] - 2)
            result[row, -2:] = weight, divide(second, weight) - divide(first, weight) ** 2
        return result


class HistogramDensities:
    """Each training row is weighted by the probability of its bin. The tails are normal."""

    def __init__(self, histogram: Histogram, chances: Callable[[], Floats]) -> None:
        """`chances` gives the probabilities of the bins, and is called only if need be."""
        self._histogram, self._chances = histogram, chances

    def log_density(self, values: Floats) -> Floats:
        return self._log_densities(slice(None), values[:, None])[:, 0]

    def intervals(self, level: float) -> Intervals:
        parts = [(np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))]
        for rows in batch_slices(len(self._shapes[0]), _STEPS):
            points, masses = self._grid(rows, level)
            taken = np.zeros((len(masses), _STEPS + 2), dtype=np.int8)
            for row, steps in enumerate(masses):
                order = weka_order(steps)[::-1]
                taken[row, 1 + order[: np.searchsorted(steps[order].cumsum(), level) + 1]] = 1
            starts, ends = np.diff(taken) > 0, np.diff(taken) < 0
            parts.append((rows.start + starts.nonzero()[0], points[starts], points[ends]))
        return Intervals(*map(np.concatenate, zip(*parts, strict=True)))

    def medians(self) -> Floats:
        result = np.empty(len(self._shapes[0]))
        for rows in batch_slices(len(result), _STEPS):
            points, masses = self._grid(rows, _MEDIAN_LEVEL)
            places = np.minimum((masses.cumsum(axis=1) < 0.5).sum(axis=1) + 1, _STEPS)
            result[rows] = points[np.arange(len(points)), places]
        return result

    @cached_property
    def _shapes(self) -> tuple[Floats, Floats, Floats]:
        """By row: the log density in each cell, the tails' width, and the total weight plus 2."""
        borders = self._histogram.borders
        chances, places = np.unique(self._chances(), axis=0, return_inverse=True)
        sums, span = self._histogram.sums(chances)[places.reshape(-1)], borders[-1] - borders[0]
        weights, totals, variances = sums[:, :-2], sums[:, -2:-1], sums[:, -1:]
        with np.errstate(all="ignore"):
            widths = np.sqrt(variances) * totals**-0.25
        inside = 1 / ((totals + 2) * span) + weights / ((totals + 2) * np.diff(borders))
        return log(inside), np.fmax(widths, min(EPSILON, 1e-4 * span)), totals + 2

    def _log_densities(self, rows: slice, points: Floats) -> Floats:
        borders = self._histogram.borders
        inside, widths, totals = (part[rows] for part in self._shapes)
        cells = np.searchsorted(borders[1:-1], points, side="right")
        distances = np.maximum(borders[0] - points, points - borders[-1])
        exponents = 0.5 * (distances * distances / (widths * widths))
        tails = -0.5 * math.log(2 * math.pi) - log(widths) - exponents - log(totals)
        return np.where(distances <= 0, np.take_along_axis(inside, cells, axis=1), tails)

    def _grid(self, rows: slice, level: float) -> tuple[Floats, Floats]:
        """By row: the points, and the mass of each step between them."""
        borders = self._histogram.borders
        reach = NormalDist().inv_cdf((1 + level) / 2) * self._shapes[1][rows]
        start = borders[0] - reach
        step = (borders[-1] + reach - start) / _STEPS
        points = start + np.arange(_STEPS + 1) * step
        densities = exp(self._log_densities(rows, points))
        return points, 0.5 * (densities[:, :-1] + densities[:, 1:]) * step
