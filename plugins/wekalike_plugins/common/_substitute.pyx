"""Doing the work of a learner's filters in one pass."""

from libc.math cimport fabs, isnan
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.string cimport memcpy


cdef inline bint _all_within(const double* cells, Py_ssize_t count, double limit) noexcept nogil:
    """By the bits, which rise with a number's size and are greatest for NaN: that vectorises."""
    cdef Py_ssize_t place
    cdef int64_t bits, limit_bits, signs = 0
    memcpy(&limit_bits, &limit, sizeof(limit))
    for place in range(count):
        memcpy(&bits, &cells[place], sizeof(bits))
        signs |= limit_bits - (bits & INT64_MAX)
    return signs >= 0


def substitute(
    double[:, ::1] by_column, const uint8_t[::1] is_nominal, const double[:, ::1] table,
    double limit,
):
    cdef Py_ssize_t column, row, rows = by_column.shape[1], last = table.shape[1] - 1
    cdef double* cells
    cdef double value, fill
    with nogil:
        for column in range(by_column.shape[0]):
            cells, fill = &by_column[column, 0], table[column, last]
            if is_nominal[column]:
                for row in range(rows):
                    value = cells[row]
                    cells[row] = table[column, <Py_ssize_t>value if 0 <= value < last else last]
                continue
            if _all_within(cells, rows, limit):
                continue
            for row in range(rows):
                value = cells[row]
                if not fabs(value) <= limit:
                    cells[row] = fill if isnan(value) else limit if value > 0 else -limit
