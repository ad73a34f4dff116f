"""Numbers in the tables of the clusterers."""

import math
from collections.abc import Iterable

import numpy as np

from wekalike.plugin import Floats
from wekalike.plugin.java import nonzero_num, num
from wekalike_plugins.clusterers._columns import ranges

_SMALL = 0.01
_NOISE = 1e-6  # of a column's magnitude


def magnitudes(cells: Floats) -> Floats:
    """The greatest absolute value of each column."""
    return np.asarray(np.abs(ranges(cells)).max(axis=0))


def figure(value: float, magnitude: float) -> str:
    """Four decimals, or more in a column of small values if that would print 0."""
    if 0 < magnitude < _SMALL:
        return nonzero_num(value, 4, negligible=_NOISE * magnitude)
    return num(value, 4)


def room(value: float) -> int:
    """The width that WEKA allows for a number."""
    return int(math.log(abs(value)) / math.log(10) + 6) if 1 <= abs(value) < math.inf else 7


def widest_small(figures: Iterable[str], magnitude: float) -> int:
    """Of the figures that may have further decimals, for which WEKA leaves no room."""
    return max(map(len, figures), default=0) if 0 < magnitude < _SMALL else 0
