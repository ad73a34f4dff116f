"""Weighted column totals, each added up in row order."""

from libc.math cimport NAN, isnan
from libc.stdint cimport int32_t, uint8_t

import numpy as np


def means_and_variances(cells, weights):
    totals, sums, _, variances = column_moments(cells, weights)
    return np.divide(sums, totals, out=np.zeros(len(sums)), where=totals > 0), variances


def column_moments(cells, const double[::1] weights):
    cdef Py_ssize_t width = cells.shape[1], row, column, entry
    cdef bint is_dense = isinstance(cells, np.ndarray)
    # A sparse row is spread out over a row of zeros, since its zeros count too.
    cdef double[:, ::1] spread = np.zeros((1, width))
    cdef const double[:, ::1] rows = cells if is_dense else spread
    cdef const Py_ssize_t[::1] starts = None if is_dense else cells.starts
    cdef const int32_t[::1] columns = None if is_dense else cells.columns
    cdef const double[::1] values = None if is_dense else cells.values
    cdef double[::1] sums = np.zeros(width), totals = np.zeros(width)
    cdef double[::1] running_means = np.full(width, NAN), squares = np.zeros(width)
    cdef double value, weight, step
    cdef double[::1] variances = np.full(width, NAN)
    with nogil:
        for row in range(weights.shape[0]):
            weight = weights[row]
            if not is_dense:
                spread[0, :] = 0
                for entry in range(starts[row], starts[row + 1]):
                    spread[0, columns[entry]] = values[entry]
            for column in range(width):
                value = rows[row if is_dense else 0, column]
                if isnan(value):
                    continue
                sums[column] += weight * value
                totals[column] += weight
                if isnan(running_means[column]) or totals[column] == 0:
                    running_means[column] = value
                else:
                    step = weight * (value - running_means[column])
                    running_means[column] += step / totals[column]
                    squares[column] += step * (value - running_means[column])
        for column in range(width):
            if totals[column] > 1:
                variances[column] = squares[column] / (totals[column] - 1)
    return np.asarray(totals), np.asarray(sums), np.asarray(running_means), np.maximum(variances, 0)


def fill_totals(
    const double[::1] values,
    const Py_ssize_t[::1] row_starts,
    const int32_t[::1] columns,
    const double[::1] weights,
    const uint8_t[::1] sparse_rows,
    const Py_ssize_t[::1] slots,
    const uint8_t[::1] nominal,
    double[::1] totals,
):
    cdef bint is_dense = columns is None
    cdef Py_ssize_t row, entry, column, slot
    cdef double value, weight
    with nogil:
        for row in range(weights.shape[0]):
            weight = weights[row]
            for entry in range(row_starts[row], row_starts[row + 1]):
                column = entry - row_starts[row] if is_dense else columns[entry]
                slot = slots[column]
                value = values[entry]
                if isnan(value):
                    totals[slot] -= weight
                elif not nominal[column]:
                    totals[slot + 1] += weight * value
                elif value != 0 or not sparse_rows[row]:
                    totals[slot + <Py_ssize_t>value] += weight
                    totals[slot] -= weight
