"""Arrays that vector code reads at full speed."""

import math

import numpy as np

from wekalike.plugin import Floats

MOST_LANES = 8


def aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """Zeros that start on a boundary of the widest vector."""
    size = math.prod(shape)
    room = np.zeros(size + MOST_LANES)
    start = -room.ctypes.data // room.itemsize % MOST_LANES
    return room[start : start + size].reshape(shape)
