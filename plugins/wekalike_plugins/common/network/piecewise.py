"""Inputs that let a small network follow thresholds and notice missing values.

The ramps are the piecewise-linear encoding of Gorishniy, Rubachev and Babenko, On Embeddings for
Numerical Features in Tabular Deep Learning, 2022.
"""

from dataclasses import replace

import numpy as np

from wekalike.plugin import Dataset, Floats
from wekalike_plugins.common.network.encoding import (
    Inputs,
    InputScaling,
    Layout,
    PiecewiseInputs,
    standard_scaling,
)

_BINS = 12
MOST_RAMPS = 1024
"""Wide data gets fewer bins for each attribute."""


def piecewise_scaling(data: Dataset) -> InputScaling:
    """Standard scaling, with quantile bins for numbers and a flag for each column that has gaps."""
    layout, scaling = Layout(data.header), standard_scaling(data)
    cells, weights = data.values, data.weights / data.weights.max()
    bins = min(_BINS, MOST_RAMPS // max(1, int(np.count_nonzero(~layout.is_label))))
    flagged, binned, knots = [], [], []
    for place, column in enumerate(layout.number_columns):
        values = np.ascontiguousarray(cells[:, column])
        known = ~np.isnan(values)
        if known.any() and not known.all():
            flagged.append(place)
        if bins > 1 and len(own := _knots(values[known], weights[known], bins)) > 2:
            binned.append(place)
            knots.append(own)
    factors = scaling.factors.copy()
    factors[binned] /= 2  # So that the plain value does not drown its ramps.
    piecewise = PiecewiseInputs(
        flagged=np.array(flagged, dtype=np.intp),
        binned=np.array(binned, dtype=np.intp),
        starts=np.cumsum([0, *map(len, knots)], dtype=np.intp),
        knots=np.concatenate([np.empty(0), *knots]),
    )
    return replace(scaling, factors=factors, piecewise=piecewise)


def ramp_means(inputs: Inputs, count: int) -> Floats:
    """For each of `count` inputs, the mean of the ramp that ends at its knot; 0 if it has none."""
    means = np.zeros(count)
    starts = inputs.knot_starts
    for positions, first, end in zip(inputs.positions.T, starts, starts[1:], strict=False):
        lower = positions.astype(np.intp)
        counts = np.bincount(lower, minlength=end - first)
        means[first:end] = np.cumsum(counts[::-1])[::-1]
        means[first + 1 : end] += np.bincount(lower, positions - lower, end - first)[:-1]
    return means / len(inputs.numbers)


def _knots(values: Floats, weights: Floats, bins: int) -> Floats:
    """The edges of quantile bins. A frequent value, such as 0, would leave the others too few."""
    distinct, places = np.unique(values, return_inverse=True)
    if len(distinct) <= bins + 1:
        return distinct
    ends = np.cumsum(np.sqrt(np.bincount(places, weights)))
    inner = np.searchsorted(ends, np.arange(1, bins) * (ends[-1] / bins))
    return np.unique(distinct[[0, *inner, -1]])
