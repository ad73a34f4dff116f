cimport cython

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._j48.working_tree cimport WorkingTree
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport Case


cdef struct NodeRange:  # a node and its rows
    Py_ssize_t node
    Case* cases
    Py_ssize_t count


cdef struct BranchCases:
    Py_ssize_t known_count  # the cases that take it whole
    double share  # of each case that misses the attribute


cdef struct Frame:  # an inner node whose branches are being visited, from the last to the first
    NodeRange span
    Py_ssize_t branch_count
    Py_ssize_t branch  # the one in hand
    Case* start  # of the branch in hand
    Py_ssize_t missing_count  # the cases that are set aside


@cython.final
cdef class Traversal(Workspace):
    cdef WorkingTree tree
    cdef Partitioner partitioner
    cdef Case* spare  # room to arrange a range
    cdef double* earlier_weights  # by branch, for cases that come on top of a node's own
    # Three stacks: the frames, their branches, and their missing rows.
    cdef Frame* frames
    cdef BranchCases* branches
    cdef Case* set_aside
    cdef Py_ssize_t depth, branch_total, aside_total  # the sizes of the stacks
    cdef Py_ssize_t frame_capacity, branch_capacity, aside_capacity
    cdef Py_ssize_t work_done  # since the last look for Ctrl-C

    cdef Py_ssize_t open(self, NodeRange span, bint on_top) except -1 nogil
    cdef bint advance(self, NodeRange* span) noexcept nogil
    cdef void _move_gap(self, const Frame* frame, BranchCases visited) noexcept nogil
