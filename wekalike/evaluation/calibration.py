"""Whether a label occurs as often as its predicted probability says."""

import math

import numpy as np

from wekalike.arrays import Floats
from wekalike.evaluation.pooled import PooledStatistics

_BINS = 10


def calibration(result: PooledStatistics, label: int) -> tuple[Floats, Floats]:
    """The mean probability of the label, and its share of the rows, in bins of about equal size."""
    rows = ~np.isnan(result.actual) & ~np.isnan(result.predicted)
    chances, weights = result.distribution[rows, label], result.weights[rows]
    ordered, size = np.sort(chances), math.ceil(len(chances) / _BINS)
    tops, end = [], 0
    while end + size < len(ordered):  # Equal probabilities stay together, so a bin may be larger.
        tops.append(ordered[end + size - 1])
        end = int(np.searchsorted(ordered, tops[-1], side="right"))
    if 2 * (len(ordered) - end) < size:  # So few rows would only show noise.
        tops = tops[:-1]
    bins = np.searchsorted(tops, chances)
    sizes = np.bincount(bins, weights).astype(np.float64)
    predicted = np.bincount(bins, weights * chances)[sizes > 0]
    observed = np.bincount(bins, weights * (result.actual[rows] == label))[sizes > 0]
    return predicted / sizes[sizes > 0], observed / sizes[sizes > 0]
