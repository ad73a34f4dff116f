cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.sample cimport Group, Member, Sample
from wekalike_plugins.common.ranks.weka_order cimport SortRoom


@cython.final
cdef class RowSorter(Workspace):
    cdef Sample _sample
    cdef int32_t* _rows
    cdef int32_t* _order
    cdef uint32_t* _keys
    cdef Member* _unsorted
    cdef SortRoom _room
    cdef Py_ssize_t _work_done

    cdef int sort(self, Group* group, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    cdef void sort_ranks(self, uint32_t* ranks, int32_t* items, Py_ssize_t count) noexcept nogil
    cdef reordered(self, rows)
