cimport cython
from libc.stdint cimport int32_t

from wekalike_plugins.classifiers.trees._ranks.columns cimport Column
from wekalike_plugins.classifiers.trees._ranks.weka_order cimport SortRoom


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
    cdef const double* targets

    cdef Py_ssize_t bag_count
    cdef Py_ssize_t capacity  # the size of the largest bag
    cdef Py_ssize_t class_count  # 0 if the class is numeric
    cdef const Column* columns
    cdef Py_ssize_t width, class_index, most_ranks
    cdef object _ranked
    cdef const Py_ssize_t[::1] _starts, _rows
    cdef const double[::1] _weights, _targets

    cdef void choose(self, Py_ssize_t bag) noexcept nogil
    cdef void copy_rows(self, Row* rows) noexcept nogil


@cython.final
cdef class Workspace:
    cdef void** blocks
    cdef Py_ssize_t block_count, block_capacity

    cdef void* take(self, Py_ssize_t count, size_t item_size) except NULL nogil
    cdef void* take_zeros(self, Py_ssize_t count, size_t item_size) except NULL nogil
    cdef SortRoom sort_room(self, Py_ssize_t count) except *
