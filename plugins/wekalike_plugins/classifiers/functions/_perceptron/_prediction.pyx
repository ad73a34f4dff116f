"""The sigmoid of a trained network's units."""

from wekalike.native.simd cimport simd_level
from wekalike_plugins.common.vectors.rows cimport exponentiate

cdef enum:
    BLOCK = 256


def apply_sigmoid(double[::1] sums):
    cdef double decays[BLOCK]
    cdef double* block
    cdef double value
    cdef Py_ssize_t place, count, first = 0
    cdef int level = simd_level()
    with nogil:
        while first < sums.shape[0]:
            block, count = &sums[first], min(<Py_ssize_t>BLOCK, sums.shape[0] - first)
            for place in range(count):
                decays[place] = block[place]
            exponentiate(level, decays, count, -1)
            for place in range(count):
                decays[place] = 1 / (1 + decays[place])  # exactly 1 for any sum above 45
            for place in range(count):
                value = decays[place]
                block[place] = 0 if block[place] < -45 else value
            first += count
