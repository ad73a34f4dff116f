"""Normal equations, solved in the order of WEKA's LAPACK.

When two columns are equal, rounding decides which one is dropped, so the last bit matters.
"""

from libc.math cimport sqrt

import numpy as np

cdef Py_ssize_t BLOCK = 64


def cross_products(const double[:, ::1] cells):
    cdef Py_ssize_t row, first, second, width = cells.shape[1]
    result = np.zeros((width, width))
    cdef double[:, ::1] products = result
    cdef const double* values
    cdef double* sums
    cdef double value
    with nogil:
        for row in range(cells.shape[0]):
            values = &cells[row, 0]
            for first in range(width):
                sums, value = &products[first, 0], values[first]
                for second in range(first, width):
                    sums[second] += value * values[second]
    return result


cdef void _subtract_sums(
    double[:, ::1] upper, Py_ssize_t row, Py_ssize_t first_term, Py_ssize_t end_term,
    Py_ssize_t end_column, double* sums,
) noexcept nogil:
    """Take the finished sums over some earlier rows from a range of one row."""
    cdef Py_ssize_t term, column
    for column in range(row, end_column):
        sums[column] = 0
    for term in range(first_term, end_term):
        for column in range(row, end_column):
            sums[column] += upper[term, row] * upper[term, column]
    for column in range(row, end_column):
        upper[row, column] -= sums[column]


cdef bint _factor(double[:, ::1] upper, double* sums) noexcept nogil:
    """Cholesky's factor, in place. False if the matrix is not positive definite."""
    cdef Py_ssize_t row, term, column, block_start, block_end, size = upper.shape[0]
    cdef double root, reciprocal
    for row in range(size):
        block_start = row - row % BLOCK
        block_end = min(block_start + BLOCK, size)
        _subtract_sums(upper, row, 0, block_start, size, sums)
        _subtract_sums(upper, row, block_start, row, block_end, sums)
        if not upper[row, row] > 0:
            return False
        root = upper[row, row] = sqrt(upper[row, row])
        reciprocal = 1 / root
        for column in range(row + 1, block_end):
            upper[row, column] *= reciprocal
        for term in range(block_start, row):
            for column in range(block_end, size):
                upper[row, column] -= upper[term, row] * upper[term, column]
        for column in range(block_end, size):
            upper[row, column] /= root
    return True


def solve(double[:, ::1] upper, target):
    result = np.array(target)
    cdef double[::1] solution = result, sums = np.empty(upper.shape[0])
    cdef Py_ssize_t row, other, size = upper.shape[0]
    cdef bint is_definite
    with nogil:
        is_definite = _factor(upper, &sums[0])
    if not is_definite:
        return None
    for row in range(size):
        solution[row] /= upper[row, row]
        for other in range(row + 1, size):
            solution[other] -= upper[row, other] * solution[row]
    for row in range(size - 1, -1, -1):
        for other in range(size - 1, row, -1):
            solution[row] -= upper[row, other] * solution[other]
        solution[row] /= upper[row, row]
    return result


def predictions(
    const double[:, ::1] by_column, const Py_ssize_t[::1] columns, const double[::1] slopes,
    double intercept,
):
    result = np.zeros(by_column.shape[1])
    cdef double[::1] sums = result
    cdef Py_ssize_t term, row
    cdef const double* values
    cdef double slope
    with nogil:
        for term in range(columns.shape[0]):
            values, slope = &by_column[columns[term], 0], slopes[term]
            for row in range(sums.shape[0]):
                sums[row] += slope * values[row]
        for row in range(sums.shape[0]):
            sums[row] += intercept
    return result
