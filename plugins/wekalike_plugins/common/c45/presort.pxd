cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.training_set cimport SortedCase, Subset, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column


@cython.final
cdef class Presorter(Workspace):
    cdef TrainingSet training
    cdef Py_ssize_t list_count  # the attributes that get a list
    cdef Py_ssize_t* list_numbers  # by attribute; -1 if it gets no list
    cdef uint32_t* zero_ranks  # by attribute; the rank of a missing cell if no cell is 0
    cdef bint _is_sparse  # If so, all attributes do.

    cdef uint32_t* _ranks  # the list being sorted: the rank of each case,
    cdef uint32_t* _spare_ranks  # with room for the radix sort;
    cdef int32_t* _places  # and its place in the subset,
    cdef int32_t* _spare_places  # likewise
    # For sparse columns: the first case in each row of the table, and the next in the same row.
    cdef int32_t* _first_in_row
    cdef int32_t* _next_in_row

    cdef int presort(self, Subset* subset, const int32_t* rows) except -1 nogil
    cdef int inherit_lists(
        self, const Subset* parent, Subset* child, const int32_t* places
    ) except -1 nogil
    cdef Py_ssize_t sort(
        self, Py_ssize_t attribute, const int32_t* rows, Py_ssize_t count, SortedCase* target
    ) noexcept nogil
    cdef Py_ssize_t _collect(
        self, Py_ssize_t attribute, const int32_t* rows, Py_ssize_t count
    ) noexcept nogil
    cdef Py_ssize_t _collect_listed(self, const Column* column, uint32_t zero_rank) noexcept nogil
    cdef void _sort_collected(
        self, Py_ssize_t attribute, Py_ssize_t length, SortedCase* target
    ) noexcept nogil
