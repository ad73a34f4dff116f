cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.sample cimport Group, Member, Sample, Test
from wekalike_plugins.common.tree.nodes cimport Neighbours


@cython.final
cdef class Router(Workspace):
    cdef Sample sample
    # What `route` has found. The members that miss the attribute count as one more branch.
    cdef Py_ssize_t branch_count, missing_count
    cdef int32_t* branches  # by member
    cdef Py_ssize_t* counts  # by branch
    cdef double* shares  # by branch; `share_by_weight` or the caller sets them

    cdef Py_ssize_t* _cursors
    cdef int32_t* _sharing

    cdef void route(self, const Test* test, const Member* members, Py_ssize_t count) noexcept nogil
    cdef Neighbours neighbours(self, const Test* test, const Group* group) noexcept nogil
    cdef void share_by_weight(
        self, const Member* members, Py_ssize_t count, const double* earlier=*
    ) noexcept nogil
    cdef void arrange(self, const Member* members, Py_ssize_t count, Member* target) noexcept nogil
    cdef int divide(self, const Group* parent, Group* children) except -1 nogil
    cdef int split(self, const Test* test, const Group* parent, Group* children) except -1 nogil
    cdef void number_within(
        self, Py_ssize_t branch, Py_ssize_t count, int32_t* places
    ) noexcept nogil
