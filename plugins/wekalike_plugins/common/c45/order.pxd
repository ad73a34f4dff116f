cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.training_set cimport Case, Subset, TrainingSet
from wekalike_plugins.common.ranks.weka_order cimport SortBuffers


@cython.final
cdef class RowSorter(Workspace):
    cdef TrainingSet _training
    cdef int32_t* _rows  # by case: its row in the table
    cdef int32_t* _order  # the cases' first places, as sorted so far
    cdef uint32_t* _keys  # their ranks in the attribute at hand
    cdef Case* _unsorted  # the cases in their first places
    cdef SortBuffers _buffers
    cdef Py_ssize_t _work_done  # since the last look for Ctrl-C

    cdef int sort(self, Subset* subset, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    cdef void sort_ranks(self, uint32_t* ranks, int32_t* items, Py_ssize_t count) noexcept nogil
    cdef reordered(self, rows)
