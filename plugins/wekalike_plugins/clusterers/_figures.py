"""Numbers in the tables of the clusterers."""

import math

import numpy as np

from wekalike.plugin import Floats
from wekalike.plugin.java import nonzero_num, num

_SMALL = 0.01
_NOISE = 1e-6  # of a column's magnitude


def magnitudes(cells: Floats) -> Floats:
    """The greatest absolute value of each column."""
    return np.fmax(np.fmax(np.fmax.reduce(cells), -np.fmin.reduce(cells)), 0)


def figure(value: float, magnitude: float) -> str:
    """Four decimals, or more in a column of small values if that would print 0."""
    if 0 < magnitude < _SMALL:
        return nonzero_num(value, 4, negligible=_NOISE * magnitude)
    return num(value, 4)


def room(value: float, magnitude: float) -> int:
    """The width that WEKA allows for a number, or that of a small one's longer text."""
    if 1 <= abs(value) < math.inf:
        return int(math.log(abs(value)) / math.log(10) + 6)
    return max(7, len(figure(value, magnitude)))
