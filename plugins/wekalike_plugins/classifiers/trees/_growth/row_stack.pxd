cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.sample cimport Row, Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport Branch, Range, Split


@cython.final
cdef class RowStack(Workspace):
    cdef Sample sample
    cdef Row* rows  # a range for each pending node; moves when it grows
    cdef Py_ssize_t capacity
    # Of the last node routed: its rows, and the branch of each, or the number of branches if
    # it misses the attribute.
    cdef Row* routed
    cdef int32_t* routes
    cdef Range node
    cdef Py_ssize_t* shared_branches  # those that take a part of such rows
    cdef Py_ssize_t shared_count, shared_capacity

    cdef void refill(self) noexcept nogil
    cdef void route(
        self, Range node, const int32_t* order, const Split* split, uint32_t high_rank
    ) noexcept nogil
    cdef int partition(self, Split* split) except -1 nogil

    cdef Py_ssize_t _count_routes(self, Split* split) noexcept nogil
    cdef void _partition_in_two(self, const Branch* branches) noexcept nogil
    cdef void _partition_in_many(self, Branch* branches, Py_ssize_t branch_count) noexcept nogil
