"""From a table's cells to numeric inputs, without a copy in between."""

from libc.math cimport INFINITY, isnan

from wekalike.native.bits cimport prefetch

import numpy as np


cdef enum:
    ROWS_AHEAD = 8
    CELLS_PER_CACHE_LINE = 8


cdef inline double column_value(double cell, Py_ssize_t label) noexcept nogil:
    return cell if label < 0 or isnan(cell) else cell == label


cdef inline void fetch_ahead(
    const double[:, ::1] cells, const Py_ssize_t[::1] rows, Py_ssize_t place, Py_ssize_t wanted
) noexcept nogil:
    """Shuffled rows of a large table are never in the cache."""
    cdef Py_ssize_t column = 0
    if place + ROWS_AHEAD < rows.shape[0]:
        while column < min(cells.shape[1], wanted * CELLS_PER_CACHE_LINE):
            prefetch(&cells[rows[place + ROWS_AHEAD], column])
            column += CELLS_PER_CACHE_LINE


def column_ranges(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] sources,
    const Py_ssize_t[::1] labels,
):
    cdef Py_ssize_t place, column, width = sources.shape[0]
    lows, highs = np.full(width, INFINITY), np.full(width, -INFINITY)
    cdef double[::1] low = lows, high = highs
    cdef double value
    with nogil:
        for place in range(rows.shape[0]):
            fetch_ahead(cells, rows, place, width)
            for column in range(width):
                value = column_value(cells[rows[place], sources[column]], labels[column])
                low[column] = value if value < low[column] else low[column]
                high[column] = value if value > high[column] else high[column]
    return lows, highs


def write_inputs(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] sources,
    const Py_ssize_t[::1] labels,
    const double[::1] centres,
    const double[::1] scales,
    double[:, :] inputs,
):
    cdef Py_ssize_t place, column, width = sources.shape[0]
    cdef const double* row
    cdef double value
    with nogil:
        for place in range(rows.shape[0]):
            fetch_ahead(cells, rows, place, width)
            row = &cells[rows[place], 0]
            for column in range(width):
                value = column_value(row[sources[column]], labels[column])
                value = (value - centres[column]) / scales[column]
                inputs[place, column] = 0 if isnan(value) else value
