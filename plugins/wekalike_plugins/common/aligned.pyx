"""Arrays that vector code reads at full speed."""

import numpy as np


cdef enum:
    MOST_LANES = 8


def aligned_zeros(tuple shape):
    size = 1
    for length in shape:
        size *= length
    storage = np.zeros(size + MOST_LANES)
    cdef double[::1] view = storage
    cdef size_t start = (-<size_t>&view[0] // sizeof(double)) % MOST_LANES
    return storage[start:start + size].reshape(shape)


def padded(Py_ssize_t count):
    return max(1, (count + MOST_LANES - 1) // MOST_LANES) * MOST_LANES
