cimport cython

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Member


cdef struct Stretch:  # a node and its rows
    Py_ssize_t node
    Member* members
    Py_ssize_t count


cdef struct Branch:
    Py_ssize_t known_count
    double share


cdef struct Frame:  # an inner node whose branches are being visited, from the last to the first
    Stretch stretch
    Py_ssize_t branch_count
    Py_ssize_t branch
    Member* start  # of the branch in hand
    Py_ssize_t missing_count


@cython.final
cdef class Descent(Workspace):
    cdef Draft draft
    cdef Router router
    cdef Member* spare
    cdef double* earlier_weights
    # Three stacks: the frames, their branches, and their missing rows.
    cdef Frame* frames
    cdef Branch* branches
    cdef Member* set_aside
    cdef Py_ssize_t depth, branch_total, aside_total
    cdef Py_ssize_t frame_capacity, branch_capacity, aside_capacity
    cdef Py_ssize_t work_done

    cdef Py_ssize_t open(self, Stretch stretch, bint on_top) except -1 nogil
    cdef bint advance(self, Stretch* stretch) noexcept nogil
    cdef void _move_gap(self, const Frame* frame, Branch visited) noexcept nogil
