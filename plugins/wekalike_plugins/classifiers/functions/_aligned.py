"""Arrays that vector code reads at full speed."""

import math

import numpy as np

from wekalike.plugin import Floats

_MOST_LANES = 8


def aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """Zeros that start on a boundary of the widest vector."""
    size = math.prod(shape)
    room = np.zeros(size + _MOST_LANES)
    start = -room.ctypes.data // room.itemsize % _MOST_LANES
    return room[start : start + size].reshape(shape)


def padded(count: int) -> int:
    """The next count that fills whole vectors, and at least one."""
    return max(count + -count % _MOST_LANES, _MOST_LANES)
