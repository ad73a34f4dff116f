"""Symmetric systems, solved in the order of WEKA's LAPACK.

When two columns are equal, rounding decides which one is dropped, so the last bit matters.
"""

from libc.math cimport sqrt

cdef enum:
    BLOCK = 64


cdef inline void _subtract_sums(
    double* upper, Py_ssize_t size, Py_ssize_t row, Py_ssize_t first_term, Py_ssize_t end_term,
    Py_ssize_t end_column, double* sums,
) noexcept nogil:
    """Take the finished sums over some earlier rows from a range of one row."""
    cdef Py_ssize_t term, column
    cdef double factor
    if first_term == end_term:
        return
    for column in range(row, end_column):
        sums[column] = 0
    for term in range(first_term, end_term):
        factor = upper[term * size + row]
        for column in range(row, end_column):
            sums[column] += factor * upper[term * size + column]
    for column in range(row, end_column):
        upper[row * size + column] -= sums[column]


cdef inline bint _factor(double* upper, Py_ssize_t size, double* sums) noexcept nogil:
    cdef Py_ssize_t row, term, column, block_start, block_end
    cdef double root, factor
    cdef double* cells
    for row in range(size):
        cells = upper + row * size
        block_start = row - row % BLOCK
        block_end = min(block_start + BLOCK, size)
        _subtract_sums(upper, size, row, 0, block_start, size, sums)
        _subtract_sums(upper, size, row, block_start, row, block_end, sums)
        if not cells[row] > 0:
            return False
        root = cells[row] = sqrt(cells[row])
        factor = 1 / root
        for column in range(row + 1, block_end):
            cells[column] *= factor
        for term in range(block_start, row):
            factor = upper[term * size + row]
            for column in range(block_end, size):
                cells[column] -= factor * upper[term * size + column]
        for column in range(block_end, size):
            cells[column] /= root
    return True


cdef inline bint solve_in_place(
    double* upper, double* solution, Py_ssize_t size, double* scratch
) noexcept nogil:
    """`solution` starts as the target. False if the matrix is not positive definite."""
    cdef Py_ssize_t row, other
    if not _factor(upper, size, scratch):
        return False
    for row in range(size):
        solution[row] /= upper[row * size + row]
        for other in range(row + 1, size):
            solution[other] -= upper[row * size + other] * solution[row]
    for row in range(size - 1, -1, -1):
        for other in range(size - 1, row, -1):
            solution[row] -= upper[row * size + other] * solution[other]
        solution[row] /= upper[row * size + row]
    return True
