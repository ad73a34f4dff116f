cimport cython

from wekalike_plugins.common.c45.chooser cimport Chooser
from wekalike_plugins.common.c45.estimate cimport Confidence
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Test
from wekalike_plugins.common.c45.tally cimport Summary, Tally


cdef struct Node:
    Test test  # It stays when the node is pruned; its kind is LEAF if there never was one.
    Summary summary
    double entropy
    bint is_built
    Py_ssize_t parent
    Py_ssize_t first_child
    Py_ssize_t first_unchecked  # No child before it is both pure and still to be built.
    Py_ssize_t chosen_child  # where its path goes on; 0 in a leaf
    double path_weight  # of the leaf at the end of its path


@cython.final
cdef class PartialTree:
    cdef Node* nodes  # The root is node 0.
    cdef Py_ssize_t _capacity
    cdef GroupStack _groups  # by node; the root's is the caller's
    cdef Chooser chooser
    cdef Router _router
    cdef Tally _tally
    cdef bint _prunes
    cdef Confidence _confidence

    cdef int build(self, Group* root) except -1 nogil
    cdef Py_ssize_t _add_nodes(self, Py_ssize_t count) except -1 nogil
    cdef void _describe(self, Py_ssize_t node, const Group* group) noexcept nogil
    cdef int _expand(self, Py_ssize_t node, Group* root) except -1 nogil
    cdef Py_ssize_t _next_child(self, Node* node) noexcept nogil
    cdef bint _may_be_built(self, const Node* node) noexcept nogil
    cdef void _conclude(self, Node* node, bint has_only_leaves) noexcept nogil
