"""The split that best separates what a node's model has left unexplained."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Bools, Floats, Ints
from wekalike.plugin.java import row_totals, total

_LEAST_GAIN = 1e-4
_LEAST_BRANCH = 2
# Times the rows and their total weight, this bounds the rounding in either way to compute a gain.
_ROUNDING = 256 * 2.0**-53


class ResidualSplit(NamedTuple):
    gain: float
    midpoint: float = 0.0


UNUSABLE = ResidualSplit(-math.inf)


class Residuals:
    """The working responses and weights of a node's rows, by class and row."""

    def __init__(self, responses: Floats, weights: Floats) -> None:
        self._responses, self._weights = responses, weights
        self._sum_of_squares = _sum_of_squares(responses, weights)

    def evaluate_labels(self, labels: Floats) -> ResidualSplit:
        _, sizes = np.unique(labels, return_counts=True)
        if np.count_nonzero(sizes >= _LEAST_BRANCH) < 2:
            return UNUSABLE
        gain = self._gain(np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes[:-1])))
        return ResidualSplit(gain) if gain >= _LEAST_GAIN else UNUSABLE

    def evaluate_numbers(self, values: Floats, tolerance: float) -> ResidualSplit:
        """Only the best cut counts: if it leaves too few rows on a side, no other is tried.

        Values that differ by less than the tolerance count as equal.
        """
        order = np.argsort(values, kind="stable")
        ordered = values[order]
        with np.errstate(all="ignore"):
            steps = np.diff(ordered)
            midpoints = ((ordered[:-1] + ordered[1:]) / 2)[(steps >= tolerance) & (steps > 0)]
        left_counts = _rows_about_at_most(ordered, midpoints, tolerance)
        best, smaller_side = UNUSABLE, 0
        for midpoint in midpoints[self._near_best(order, left_counts)].tolist():
            left = values <= tolerant_threshold(midpoint, tolerance)
            gain = self._gain([left, ~left])
            if gain > best.gain:
                best, smaller_side = ResidualSplit(gain, midpoint), min(left.sum(), (~left).sum())
        return best if best.gain >= _LEAST_GAIN and smaller_side >= _LEAST_BRANCH else UNUSABLE

    def _near_best(self, order: Ints, left_counts: Ints) -> Bools:
        """The cuts that running sums put within rounding of the best; only these are evaluated."""
        weights = self._weights[:, order]
        moments = weights * self._responses[:, order]
        left = _explained(moments, weights)
        right = _explained(moments[:, ::-1], weights[:, ::-1])
        gains = left[left_counts] + right[len(order) - left_counts] - left[-1]
        margin = _ROUNDING * len(order) * float(weights.sum())
        is_near: Bools = gains >= np.fmax.reduce(gains, initial=_LEAST_GAIN) - margin
        return is_near

    def _gain(self, branches: list[Ints] | list[Bools]) -> float:
        squares = [
            _sum_of_squares(self._responses[:, rows], self._weights[:, rows]) for rows in branches
        ]
        return self._sum_of_squares - total(np.array(squares))


def tolerant_threshold(midpoint: float, tolerance: float) -> float:
    """The greatest number that is less than the tolerance above the midpoint, and goes left."""
    inside, outside = midpoint, midpoint + 2 * tolerance
    while inside < (middle := inside + (outside - inside) / 2) < outside:
        if middle - midpoint < tolerance:
            inside = middle
        else:
            outside = middle
    return inside


def _rows_about_at_most(ordered: Floats, midpoints: Floats, tolerance: float) -> Ints:
    counts = np.searchsorted(ordered, midpoints, side="right")
    following = ordered[np.minimum(counts, len(ordered) - 1)]
    with np.errstate(all="ignore"):
        close = np.flatnonzero(following - midpoints < tolerance)
    thresholds = [tolerant_threshold(midpoint, tolerance) for midpoint in midpoints[close].tolist()]
    counts[close] = np.searchsorted(ordered, thresholds, side="right")
    return counts


def _sum_of_squares(responses: Floats, weights: Floats) -> float:
    """The weighted squares about each class's mean, as one running sum."""
    with np.errstate(all="ignore"):
        deviations = responses - (row_totals(responses * weights) / row_totals(weights))[:, None]
        return total((weights * (deviations * deviations)).ravel())


def _explained(moments: Floats, weights: Floats) -> Floats:
    """For the first 0, 1, 2 ... rows, how much of their squares the classes' means explain."""
    sums = np.cumsum(moments, axis=1)
    with np.errstate(all="ignore"):
        return np.concatenate([[0], (sums * (sums / np.cumsum(weights, axis=1))).sum(axis=0)])
