"""Matrix products whose sums run in order, as Java's do and those of BLAS do not."""

from libc.stdint cimport int32_t


def add_product(
    double[:, ::1] result, const double[:, :] left, const double[:, ::1] right, bint upper
):
    cdef Py_ssize_t row, term, column, first, terms = right.shape[0], width = right.shape[1]
    cdef Py_ssize_t in_fours = terms - terms % 4
    cdef double a, b, c, d
    cdef double* sums
    cdef const double* factors
    if left.shape[0] != result.shape[0] or left.shape[1] != terms or result.shape[1] != width:
        raise ValueError("the matrices do not fit each other")
    with nogil:
        for row in range(left.shape[0] if width else 0):
            sums, first = &result[row, 0], row if upper else 0
            for term in range(0, in_fours, 4):
                a, b = left[row, term], left[row, term + 1]
                c, d = left[row, term + 2], left[row, term + 3]
                factors = &right[term, 0]
                for column in range(first, width):
                    sums[column] = (
                        sums[column]
                        + a * factors[column]
                        + b * factors[width + column]
                        + c * factors[2 * width + column]
                        + d * factors[3 * width + column]
                    )
            for term in range(in_fours, terms):
                a = left[row, term]
                for column in range(first, width):
                    sums[column] += a * right[term, column]


def add_sparse_product(double[:, ::1] result, left, const double[:, ::1] right):
    cdef const Py_ssize_t[::1] starts = left.starts
    cdef const int32_t[::1] columns = left.columns
    cdef const double[::1] values = left.values
    cdef Py_ssize_t row, entry, term, column
    cdef double value
    if left.shape != (result.shape[0], right.shape[0]) or result.shape[1] != right.shape[1]:
        raise ValueError("the matrices do not fit each other")
    with nogil:
        for row in range(result.shape[0]):
            for entry in range(starts[row], starts[row + 1]):
                term, value = columns[entry], values[entry]
                for column in range(right.shape[1]):
                    result[row, column] += value * right[term, column]
