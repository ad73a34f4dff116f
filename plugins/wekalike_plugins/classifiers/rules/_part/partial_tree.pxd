cimport cython

from wekalike_plugins.common.c45.class_counts cimport ClassCounts, ClassSummary
from wekalike_plugins.common.c45.estimate cimport Confidence
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.splitter cimport GainRatioSplitter
from wekalike_plugins.common.c45.training_set cimport Subset, SubsetStack, Test


cdef struct PartialNode:
    Test test  # It stays when the node is pruned; its kind is LEAF if there never was one.
    ClassSummary summary  # of its cases
    double entropy  # of their classes; the purest child is expanded first
    bint is_built  # It has been expanded, or found to be a leaf.
    Py_ssize_t parent
    Py_ssize_t first_child  # Its siblings follow it.
    Py_ssize_t first_unchecked  # No child before it is both pure and still to be built.
    Py_ssize_t chosen_child  # where its path goes on; 0 in a leaf
    double path_weight  # of the leaf at the end of its path


@cython.final
cdef class PartialTree:
    cdef PartialNode* nodes  # The root is node 0.
    cdef Py_ssize_t _capacity
    cdef SubsetStack _subsets  # by node; the root's is the caller's
    cdef GainRatioSplitter splitter
    cdef Partitioner _partitioner
    cdef ClassCounts _class_counts
    cdef bint _prunes
    cdef Confidence _confidence

    cdef int build(self, Subset* root) except -1 nogil
    cdef Py_ssize_t _add_nodes(self, Py_ssize_t count) except -1 nogil
    cdef void _summarise(self, Py_ssize_t node, const Subset* subset) noexcept nogil
    cdef int _expand(self, Py_ssize_t node, Subset* root) except -1 nogil
    cdef Py_ssize_t _next_child(self, PartialNode* node) noexcept nogil
    cdef bint _may_be_built(self, const PartialNode* node) noexcept nogil
    cdef void _prune_or_choose(self, PartialNode* node, bint has_only_leaves) noexcept nogil
