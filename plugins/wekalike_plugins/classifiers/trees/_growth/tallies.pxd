cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from wekalike_plugins.classifiers.trees._growth.sample cimport Workspace
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column

cdef enum:
    MOST_RANKS = 1 << 25


@cython.final
cdef class Tallies:
    cdef uint32_t* ranks  # rising; ranks[-1] is the lowest of the node
    cdef int32_t* loads
    cdef Py_ssize_t count

    cdef Workspace workspace
    cdef int label_bits
    cdef uint32_t* spare_ranks
    cdef int32_t* spare_loads
    cdef int32_t* cells  # zeros between calls
    cdef uint64_t* used_cells
    cdef Py_ssize_t cell_capacity

    cdef void fill(
        self,
        const Column* column,
        const int32_t* rows,
        const int32_t* loads,
        Py_ssize_t count,
        Py_ssize_t classes,
    ) noexcept nogil
    cdef void _gather(
        self, const Column* column, const int32_t* rows, const int32_t* loads, Py_ssize_t count
    ) noexcept nogil
    cdef void _place_by_comparing(self) noexcept nogil
    cdef void _add_up_densely(self, Py_ssize_t cell_count, int code_bits) noexcept nogil
    cdef void _add_up_sparsely(self, Py_ssize_t cell_count, int code_bits) noexcept nogil
