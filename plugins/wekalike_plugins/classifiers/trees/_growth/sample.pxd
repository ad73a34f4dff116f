cimport cython
from libc.stdint cimport int32_t

from wekalike_plugins.common.ranks.columns cimport Column, rank_at, value_of


cdef struct Row:
    double weight
    double target
    int32_t row  # in the table
    int32_t place  # in the sample


@cython.final
cdef class Sample:
    # The rows of the chosen bag:
    cdef Py_ssize_t size
    cdef const Py_ssize_t* rows
    cdef const double* weights
    cdef const double* targets  # less the origin
    cdef double origin
    cdef double least_gain  # what a split must exceed

    cdef Py_ssize_t bag_count
    cdef Py_ssize_t capacity  # the size of the largest bag
    cdef Py_ssize_t class_count  # 0 if the class is numeric
    cdef const Column* columns
    cdef Py_ssize_t width, class_index, most_ranks
    cdef Py_ssize_t sparse_rows  # those of the table if that is sparse; else 0
    cdef object _ranked
    cdef const Py_ssize_t[::1] _starts, _rows
    cdef const double[::1] _weights, _targets
    cdef double* _shifted
    cdef const double[:, ::1] _dense_cells
    cdef const Py_ssize_t[::1] _positions  # of the attributes in the table

    cdef void choose(self, Py_ssize_t bag) noexcept nogil
    cdef int adapt_to_units(self) except -1 nogil
    cdef void copy_rows(self, Row* rows) noexcept nogil

    cdef inline double value(self, const Column* column, int32_t row) noexcept nogil:
        """A known cell, by the row of the table. -0 reads as 0."""
        if column.values:
            return value_of(column, rank_at(column, row))
        return self._dense_cells[row, self._positions[column - self.columns]] + 0.0
