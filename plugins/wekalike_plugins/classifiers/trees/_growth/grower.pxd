cimport cython
from libc.stdint cimport int32_t

from wekalike.native.random cimport Generator
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample, Workspace
from wekalike_plugins.classifiers.trees._growth.splitter cimport Splitter, Stretch
from wekalike_plugins.classifiers.trees._tree.builder cimport TreeBuilder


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


@cython.final
cdef class Grower:
    cdef readonly TreeBuilder builder
    cdef Sample sample
    cdef Splitter splitter
    cdef Workspace workspace

    cdef double min_weight, min_variance
    cdef Py_ssize_t max_depth
    cdef bint is_random, ties_by_draw
    cdef Generator generator
    cdef Py_ssize_t draws
    cdef int32_t* features

    cdef Waiting* waiting
    cdef Py_ssize_t waiting_count, waiting_capacity
    cdef Spread* spreads  # by node
    cdef Py_ssize_t spread_capacity
    cdef double* gains  # by attribute
    cdef int32_t* split_counts

    cdef int _plant(self, double variance_share) except -1 nogil
    cdef int _grow(self, Waiting at) except -1 nogil
    cdef bint _is_pure(self, Py_ssize_t node) noexcept nogil
    cdef bint _rate_attributes(self) except -1 nogil
    cdef bint _has_two_heavy_branches(self) noexcept nogil
    cdef int _branch_out(self, Waiting at) except -1 nogil
    cdef int _wait(self, Waiting at) except -1 nogil
