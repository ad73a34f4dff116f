"""The steps of `_cholesky` within one block of rows."""

from cython cimport view
from libc.math cimport isfinite, sqrt


cdef inline void _subtract(
    double* cells, double factor, const double* others, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(count):
        cells[column] -= factor * others[column]


def factor_rows(double[:, ::view.contiguous] rows):
    cdef Py_ssize_t row, term, column, width = rows.shape[1]
    cdef double root = 1
    if width < rows.shape[0]:
        raise ValueError("the rows are shorter than their diagonal")
    with nogil:
        for row in range(rows.shape[0]):
            for term in range(row):
                _subtract(&rows[row, row], rows[term, row], &rows[term, row], width - row)
            root = rows[row, row] = sqrt(rows[row, row])
            if not (root > 0 and isfinite(root)):
                break
            for column in range(row + 1, width):
                rows[row, column] /= root
    return root > 0 and isfinite(root)


def substitute_rows(const double[:, :] lower, double[:, ::view.contiguous] rows):
    cdef Py_ssize_t row, term, column, width = rows.shape[1]
    cdef double root
    if not lower.shape[0] == lower.shape[1] == rows.shape[0]:
        raise ValueError("the matrices do not fit each other")
    with nogil:
        for row in range(rows.shape[0]):
            for term in range(row):
                _subtract(&rows[row, 0], lower[row, term], &rows[term, 0], width)
            root = lower[row, row]
            for column in range(width):
                rows[row, column] /= root
