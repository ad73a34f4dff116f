cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike.native.random cimport Generator
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport Candidate, Splitter, Stretch
from wekalike_plugins.common.tree.builder cimport TreeBuilder


cdef struct Waiting:
    Py_ssize_t node
    Py_ssize_t depth
    Stretch rows
    double weight


cdef struct Spread:  # of the rows that grew a node, if the class is numeric
    double weight
    double variance


cdef inline Spread spread_of(double weight, double scatter) noexcept nogil:
    return Spread(weight=weight, variance=scatter / weight if weight > 0 else 0)


cdef object rows_of(const void* table, Py_ssize_t width, const Py_ssize_t[::1] nodes)


cdef struct SplitTotal:  # of one attribute in one tree
    double attribute
    double gain
    double splits


@cython.final
cdef class Grower(Workspace):
    cdef readonly TreeBuilder builder
    cdef readonly list roots
    cdef Sample sample
    cdef Splitter splitter

    cdef double min_weight, variance_share, min_variance
    cdef Py_ssize_t max_depth
    cdef bint is_random, ties_by_draw
    cdef Generator generator
    cdef Py_ssize_t draws
    cdef int32_t* features
    cdef Candidate* candidates

    cdef Waiting* waiting
    cdef Py_ssize_t waiting_count, waiting_capacity
    cdef Spread* spreads  # by node
    cdef Py_ssize_t spread_capacity
    cdef double* root_weights
    cdef SplitTotal* tree_totals  # by attribute
    cdef SplitTotal* totals  # those with splits, tree after tree
    cdef Py_ssize_t total_count, total_capacity

    cdef int _grow_tree(self, Py_ssize_t root) except -1 nogil
    cdef int _plant(self, Py_ssize_t node) except -1 nogil
    cdef int _grow(self, Waiting at) except -1 nogil
    cdef bint _is_pure(self, Py_ssize_t node) noexcept nogil
    cdef bint _rate_attributes(self) except -1 nogil
    cdef Candidate _draw(self, int32_t turn) noexcept nogil
    cdef bint _has_two_heavy_branches(self) noexcept nogil
    cdef int _branch_out(self, Waiting at) except -1 nogil
    cdef int _set_mean(self, Py_ssize_t node, double mean) except -1 nogil
    cdef int _wait(self, Waiting at) except -1 nogil
