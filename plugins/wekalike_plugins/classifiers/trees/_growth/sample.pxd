cimport cython
from libc.stdint cimport int32_t

from wekalike_plugins.common.ranks.columns cimport Column, rank_at, value_of


cdef struct Row:
    double weight  # a fraction of the row's own, below a test whose attribute it misses
    double target  # the class's index or number
    int32_t row  # in the table
    int32_t place  # in the sample


@cython.final
cdef class Sample:
    # The rows of the selected bag:
    cdef Py_ssize_t size
    cdef const Py_ssize_t* rows  # in the table
    cdef const double* weights
    cdef const double* targets  # less the origin
    cdef double origin  # what was subtracted from a numeric class that lies far from 0
    cdef double least_gain  # what a split must exceed

    cdef Py_ssize_t bag_count
    cdef Py_ssize_t capacity  # the size of the largest bag
    cdef Py_ssize_t class_count  # 0 if the class is numeric
    cdef const Column* columns  # by attribute
    cdef Py_ssize_t width, class_index, most_ranks  # as in `RankedColumns`
    cdef Py_ssize_t sparse_rows  # those of the table if that is sparse; else 0
    cdef object _ranked  # owns the columns
    cdef const Py_ssize_t[::1] _starts, _rows  # of all bags, end to end
    cdef const double[::1] _weights, _targets
    cdef double* _shifted  # the targets, if the origin is not 0
    cdef const double[:, ::1] _dense_cells  # for columns that keep no values
    cdef const Py_ssize_t[::1] _positions  # of the attributes in the table

    cdef void select_bag(self, Py_ssize_t bag) noexcept nogil
    cdef int adapt_to_units(self) except -1 nogil
    cdef void copy_rows(self, Row* rows) noexcept nogil

    cdef inline double value(self, const Column* column, int32_t row) noexcept nogil:
        """A known cell, by the row of the table. -0 reads as 0."""
        if column.values:
            return value_of(column, rank_at(column, row))
        return self._dense_cells[row, self._positions[column - self.columns]] + 0.0
