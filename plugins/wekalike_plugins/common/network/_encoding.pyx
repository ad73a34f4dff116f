"""From cells to a network's inputs."""

from libc.math cimport isnan
from libc.stdint cimport int32_t

import numpy as np


def encode_numbers(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] columns,
    const double[::1] offsets,
    const double[::1] factors,
    const double[::1] fills,
    double bound,
):
    result = np.empty((rows.shape[0], columns.shape[0]), dtype=np.float32)
    cdef float[:, ::1] numbers = result
    cdef Py_ssize_t row, place
    cdef double value
    with nogil:
        for row in range(rows.shape[0]):
            for place in range(columns.shape[0]):
                value = (cells[rows[row], columns[place]] - offsets[place]) * factors[place]
                if isnan(value):
                    value = fills[place]
                numbers[row, place] = max(-bound, min(bound, value))
    return result


def encode_labels(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] columns,
    const Py_ssize_t[::1] first_inputs,
):
    result = np.empty((rows.shape[0], columns.shape[0]), dtype=np.int32)
    cdef int32_t[:, ::1] hot = result
    cdef Py_ssize_t row, place
    cdef double label
    with nogil:
        for row in range(rows.shape[0]):
            for place in range(columns.shape[0]):
                label = cells[rows[row], columns[place]]
                hot[row, place] = -1 if isnan(label) else first_inputs[place] + <int32_t>label
    return result


def encode_positions(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] columns,
    const double[::1] fills,
    const Py_ssize_t[::1] starts,
    const double[::1] knots,
):
    result = np.empty((rows.shape[0], columns.shape[0]), dtype=np.float32)
    cdef float[:, ::1] positions = result
    cdef Py_ssize_t row, place, knot, last, lower
    cdef const double* own
    cdef double value
    with nogil:
        for row in range(rows.shape[0]):
            for place in range(columns.shape[0]):
                own, last = &knots[starts[place]], starts[place + 1] - starts[place] - 1
                value = cells[rows[row], columns[place]]
                value = max(own[0], min(own[last], fills[place] if isnan(value) else value))
                lower = 0
                for knot in range(1, last):  # Counting has no branch to mispredict.
                    lower += own[knot] <= value
                positions[row, place] = lower + (value - own[lower]) / (own[lower + 1] - own[lower])
    return result


def encode_gaps(
    const double[:, ::1] cells,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] columns,
    int32_t first_input,
):
    result = np.empty((rows.shape[0], columns.shape[0]), dtype=np.int32)
    cdef int32_t[:, ::1] hot = result
    cdef Py_ssize_t row, place
    with nogil:
        for row in range(rows.shape[0]):
            for place in range(columns.shape[0]):
                hot[row, place] = (
                    first_input + place if isnan(cells[rows[row], columns[place]]) else -1
                )
    return result


def summarise_columns(const double[:, ::1] cells, const double[::1] weights):
    cdef Py_ssize_t row, column, width = cells.shape[1]
    results = np.zeros((5, width))
    cdef double[::1] lows = results[0], highs = results[1], means = results[2]
    cdef double[::1] variances = results[3], totals = results[4]
    cdef double cell, fraction, gap, share
    with nogil:
        for row in range(cells.shape[0]):
            for column in range(width):
                cell = cells[row, column]
                if not isnan(cell):
                    lows[column] = min(lows[column], cell) if totals[column] else cell
                    highs[column] = max(highs[column], cell) if totals[column] else cell
                    totals[column] = 1
        totals[:] = 0
        # Welford's updates, on fractions of the range, which can be squared whatever the range.
        for row in range(cells.shape[0]):
            for column in range(width):
                if isnan(cells[row, column]) or lows[column] == highs[column] or not weights[row]:
                    continue
                fraction = (cells[row, column] - lows[column]) / (highs[column] - lows[column])
                totals[column] += weights[row]
                gap, share = fraction - means[column], weights[row] / totals[column]
                means[column] += share * gap
                variances[column] = (1 - share) * (variances[column] + share * gap * gap)
    return results[:4]
