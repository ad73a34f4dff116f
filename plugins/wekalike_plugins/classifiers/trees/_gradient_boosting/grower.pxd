cimport cython
from libc.stdint cimport int32_t, uint8_t

from wekalike.native.memory cimport Workspace
from wekalike.native.random cimport Generator


cdef struct Sums:  # of the loss's first and second derivatives
    double gradient
    double hessian


cdef struct Cut:
    double gain  # 0 if there is no cut
    int32_t attribute  # among the binned ones
    int32_t bin
    bint missing_goes_first
    Sums first  # of the first branch


cdef struct Span:  # of an array of rows
    Py_ssize_t start
    Py_ssize_t end


cdef struct Leaf:
    Py_ssize_t node
    Span sampled
    Span others
    Sums sums
    Sums* histogram
    Cut cut


cdef struct Node:
    int32_t attribute  # -1 in a leaf
    int32_t bin
    int32_t first_child  # counted from the tree's root
    int32_t missing_goes_first
    double value


@cython.final
cdef class HistogramGrower:
    cdef Workspace workspace
    cdef const uint8_t[:, ::1] bins
    cdef const uint8_t[:, ::1] columns  # the same, by attribute and row
    cdef const int32_t[::1] starts
    cdef const uint8_t[::1] is_nominal
    cdef Py_ssize_t most_leaves, attributes_per_tree
    cdef double rate, ridge, least_hessian
    cdef bint random_cuts
    cdef Generator random

    # The caller fills these: the rows to learn from, with their derivatives by row, and the rest.
    cdef int32_t* sampled
    cdef int32_t* others
    cdef Sums* derivatives

    cdef int32_t* spare_rows
    cdef Py_ssize_t* attributes  # The tree's own come first.
    cdef int32_t* chosen_starts
    cdef Leaf* leaves
    cdef Sums* histograms

    cdef Py_ssize_t grow(
        self, Py_ssize_t sampled, Py_ssize_t others, Node* nodes, double* scores
    ) noexcept nogil
    cdef void _draw_attributes(self) noexcept nogil
    cdef void _split(self, Leaf* leaf, Leaf* second, bint is_last) noexcept nogil
    cdef Py_ssize_t _partition(self, int32_t* rows, Span span, const Cut* cut) noexcept nogil
    cdef void _count(self, Leaf* leaf) noexcept nogil
    cdef void _find_cut(self, Leaf* leaf) noexcept nogil
    cdef void _try_attribute(self, Leaf* leaf, Py_ssize_t attribute) noexcept nogil
    cdef inline void _try_cut(
        self, Leaf* leaf, Sums first, Py_ssize_t attribute, Py_ssize_t bin, bint has_missing
    ) noexcept nogil
