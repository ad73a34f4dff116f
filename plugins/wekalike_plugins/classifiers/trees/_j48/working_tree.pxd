cimport cython

from wekalike_plugins.common.c45.class_counts cimport ClassCounts, ClassSummary
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport Subset, SubsetStack, Test, TrainingSet
from wekalike_plugins.common.tree.builder cimport TreeBuilder


cdef struct NodeInfo:  # what J48 knows of a node, beside what the builder does
    Test test  # It stays when the node is pruned; its kind is LEAF if there never was one.
    ClassSummary summary  # of its training cases
    double errors_below  # summed over its leaves, in the measure of the pruning at hand
    Py_ssize_t case_count  # set by pruning
    bint meets_missing  # Some row misses this test, or one below it.
    bint was_raised  # The node has taken over the subtree of one of its branches.


@cython.final
cdef class WorkingTree:
    cdef TrainingSet training
    cdef Partitioner partitioner
    cdef ClassCounts class_counts
    cdef TreeBuilder builder  # holds the links between the nodes
    cdef NodeInfo* infos  # by node; moves when one is split
    cdef Py_ssize_t _info_capacity
    cdef object growing_rows  # positions in the data set, or None for all

    cdef Py_ssize_t split(self, Py_ssize_t node, Test test) except -1 nogil
    cdef Py_ssize_t child_count(self, Py_ssize_t node) noexcept nogil
    cdef double errors_of_children(self, Py_ssize_t node) noexcept nogil


@cython.final
cdef class NodeStack:
    cdef SubsetStack stack  # the cases of each waiting node
    cdef Py_ssize_t* _nodes  # and its number
    cdef Py_ssize_t _capacity
    # The node in hand, and its rows.
    cdef Py_ssize_t node
    cdef Subset subset

    cdef Subset* push(self, Py_ssize_t first_node, Py_ssize_t count) except NULL nogil
    cdef bint pop(self) noexcept nogil
