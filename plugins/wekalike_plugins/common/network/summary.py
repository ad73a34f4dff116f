"""The range, mean and deviation of columns."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import Floats, Ints
from wekalike_plugins.common.network._encoding import summarise_columns


class Summary(NamedTuple):
    """Of the known values of each column, by weight. A column without any has zeros."""

    lows: Floats
    highs: Floats
    means: Floats
    deviations: Floats


def summarise(cells: Floats, weights: Floats, columns: Ints | slice = slice(None)) -> Summary:
    table = summarise_columns(np.ascontiguousarray(cells), weights / weights.max())
    lows, highs, means, variances = table[:, columns]
    return Summary(lows, highs, lows + means * (highs - lows), np.sqrt(variances) * (highs - lows))
