cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike.native.random cimport Generator
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport Feature, Range, Splitter
from wekalike_plugins.common.tree.builder cimport TreeBuilder


cdef struct StackRecord:  # a node that is yet to be split
    Py_ssize_t node  # in the builder
    Py_ssize_t depth
    Range rows
    double weight  # of its rows


cdef struct Spread:  # of the rows that grew a node, if the class is numeric
    double weight
    double variance


cdef inline Spread spread_of(double weight, double sum_of_squares) noexcept nogil:
    return Spread(weight=weight, variance=sum_of_squares / weight if weight > 0 else 0)


cdef object rows_of(const void* table, Py_ssize_t width, const Py_ssize_t[::1] nodes)


cdef struct SplitTotal:  # of one attribute in one tree
    double attribute  # its position
    double gain  # the sum over its splits
    double splits  # their number


@cython.final
cdef class Grower(Workspace):
    cdef readonly TreeBuilder builder
    cdef readonly list roots  # of each tree, in the builder
    cdef Sample sample
    cdef Splitter splitter

    cdef double min_weight, variance_share, min_variance  # the last is that share of the root's
    cdef Py_ssize_t max_depth  # negative for no limit
    cdef bint is_random, ties_by_draw  # RandomTree rather than REPTree; its -B
    cdef Generator generator  # of the tree being grown
    cdef Py_ssize_t draws  # attributes that each node evaluates at least
    cdef int32_t* attribute_order  # all but the class; each draw moves one to the end
    cdef Feature* features  # those drawn for the node

    cdef StackRecord* pending  # the last is split next
    cdef Py_ssize_t pending_count, pending_capacity
    cdef Spread* spreads  # by node
    cdef Py_ssize_t spread_capacity
    cdef double* root_weights  # by class
    cdef SplitTotal* tree_totals  # by attribute
    cdef SplitTotal* totals  # those with splits, tree after tree
    cdef Py_ssize_t total_count, total_capacity

    cdef int _grow_tree(self, Py_ssize_t root) except -1 nogil
    cdef int _add_root(self, Py_ssize_t node) except -1 nogil
    cdef int _grow(self, StackRecord at) except -1 nogil
    cdef bint _is_pure(self, Py_ssize_t node) noexcept nogil
    cdef bint _evaluate_features(self) except -1 nogil
    cdef Feature _draw(self, int32_t turn) noexcept nogil
    cdef bint _has_two_heavy_branches(self) noexcept nogil
    cdef int _add_children(self, StackRecord at) except -1 nogil
    cdef int _set_mean(self, Py_ssize_t node, double mean) except -1 nogil
    cdef int _push(self, StackRecord at) except -1 nogil
