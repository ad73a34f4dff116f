"""Synthetic rows that lie between real rows and their neighbours."""

from libc.math cimport fabs, isnan, log, sqrt

from wekalike.java.random cimport Random
from wekalike.native.random cimport Generator, next_below, next_bits, next_int

import numpy as np


cdef struct Normals:
    double spare
    bint has_spare


cdef inline double next_normal(Generator* generator, Normals* normals) noexcept nogil:
    """Marsaglia's polar method, which gives two draws at a time."""
    cdef double first = 0, second = 0, square = 0, factor
    normals.has_spare = not normals.has_spare
    if not normals.has_spare:
        return normals.spare
    while not 0 < square < 1:
        first = next_int(generator) / 2147483648.0
        second = next_int(generator) / 2147483648.0
        square = first * first + second * second
    factor = sqrt(-2 * log(square) / square)
    normals.spare = second * factor
    return first * factor


def munge(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] sources,
    const Py_ssize_t[:, ::1] neighbours,
    const unsigned char[::1] is_numeric,
    const double[::1] lows,
    const double[::1] highs,
    Random random not None,
):
    result = np.empty((sources.shape[0], cells.shape[1]))
    cdef double[:, ::1] drawn = result
    cdef Generator* generator = &random.generator
    cdef Normals normals = Normals(0, False)
    cdef Py_ssize_t row, column, source, neighbour
    cdef double own, value
    with nogil:
        for row in range(sources.shape[0]):
            source = sources[row]
            neighbour = neighbours[source, next_below(generator, <int>neighbours.shape[1])]
            for column in range(cells.shape[1]):
                own = cells[source, column]
                value = cells[neighbour if next_bits(generator, 1) else source, column]
                if is_numeric[column] and value != own and not isnan(value - own):
                    value += fabs(value - own) * next_normal(generator, &normals)
                    value = max(lows[column], min(highs[column], value))
                drawn[row, column] = value
    return result
