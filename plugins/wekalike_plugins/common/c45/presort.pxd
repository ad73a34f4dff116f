cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.sample cimport Group, Listed, Sample
from wekalike_plugins.common.ranks.columns cimport Column


@cython.final
cdef class Presorter(Workspace):
    cdef Sample sample
    cdef Py_ssize_t list_count
    cdef Py_ssize_t* list_numbers  # by attribute; -1 if it gets no list
    cdef uint32_t* zero_ranks  # by attribute; the rank of a missing cell if no cell is 0
    cdef bint _is_sparse

    cdef uint32_t* _ranks
    cdef uint32_t* _spare_ranks
    cdef int32_t* _places
    cdef int32_t* _spare_places
    # For sparse columns: the first member in each row of the table, and the next in the same row.
    cdef int32_t* _first_in_row
    cdef int32_t* _next_in_row

    cdef int presort(self, Group* group, const int32_t* rows) except -1 nogil
    cdef int hand_down(
        self, const Group* parent, Group* child, const int32_t* places
    ) except -1 nogil
    cdef Py_ssize_t sort(
        self, Py_ssize_t attribute, const int32_t* rows, Py_ssize_t count, Listed* target
    ) noexcept nogil
    cdef Py_ssize_t _collect(
        self, Py_ssize_t attribute, const int32_t* rows, Py_ssize_t count
    ) noexcept nogil
    cdef Py_ssize_t _collect_listed(self, const Column* column, uint32_t zero_rank) noexcept nogil
    cdef void _sort_collected(
        self, Py_ssize_t attribute, Py_ssize_t length, Listed* target
    ) noexcept nogil
