"""Whether a label occurs as often as its predicted probability says."""

import numpy as np

from wekalike.arrays import Floats
from wekalike.evaluation.pooled import PooledStatistics

_BINS = 10


def calibration(result: PooledStatistics, label: int) -> tuple[Floats, Floats]:
    """The mean probability of the label, and its share of the rows, in bins of about equal size."""
    rows = ~np.isnan(result.actual) & ~np.isnan(result.predicted)
    chances, weights = result.distribution[rows, label], result.weights[rows]
    # Each distinct probability goes to the bin of its middle rank, so that ties stay together.
    _, places, counts = np.unique(chances, return_inverse=True, return_counts=True)
    bins = ((np.cumsum(counts) - counts / 2) * _BINS / len(chances)).astype(np.intp)[places]
    sizes = np.bincount(bins, weights).astype(np.float64)
    predicted = np.bincount(bins, weights * chances)[sizes > 0]
    observed = np.bincount(bins, weights * (result.actual[rows] == label))[sizes > 0]
    return predicted / sizes[sizes > 0], observed / sizes[sizes > 0]
