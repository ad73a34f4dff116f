cimport cython

from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Sample, Test
from wekalike_plugins.common.c45.tally cimport Summary, Tally
from wekalike_plugins.common.tree.builder cimport TreeBuilder


cdef struct Note:  # what J48 knows of a node, beside what the builder does
    Test test  # It stays when the node is pruned; its kind is LEAF if there never was one.
    Summary summary
    double errors_below  # summed over its leaves, in the measure of the pruning at hand
    Py_ssize_t member_count
    bint meets_missing  # Some row misses this test, or one below it.
    bint was_raised  # The node has taken over the subtree of one of its branches.


@cython.final
cdef class Draft:
    cdef Sample sample
    cdef Router router
    cdef Tally tally
    cdef TreeBuilder builder
    cdef Note* notes  # by node; moves when one is split
    cdef Py_ssize_t _note_capacity
    cdef object growing_rows

    cdef Py_ssize_t split(self, Py_ssize_t node, Test test) except -1 nogil
    cdef Py_ssize_t child_count(self, Py_ssize_t node) noexcept nogil
    cdef double errors_of_children(self, Py_ssize_t node) noexcept nogil


@cython.final
cdef class Pending:
    cdef GroupStack stack
    cdef Py_ssize_t* _nodes
    cdef Py_ssize_t _capacity
    # The node in hand, and its rows.
    cdef Py_ssize_t node
    cdef Group group

    cdef Group* push(self, Py_ssize_t first_node, Py_ssize_t count) except NULL nogil
    cdef bint pop(self) noexcept nogil
