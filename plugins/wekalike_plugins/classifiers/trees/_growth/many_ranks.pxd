cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.candidates cimport Candidates
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport RowSubset
from wekalike_plugins.classifiers.trees._growth.row_index cimport RowIndex
from wekalike_plugins.classifiers.trees._growth.splitter cimport Feature
from wekalike_plugins.common.ranks.columns cimport Column


cdef struct UnprunedBins:  # the ranks among which an attribute may still have a candidate
    Feature feature  # the attribute
    uint32_t low_rank  # the first rank of the lowest such bin
    uint32_t high_rank  # the last rank of the highest
    bint follows_rank_zero  # there are rows below them, all of rank 0
    int64_t bound  # on the score of any cut among them


cdef struct Edge:  # the scores of the two sides of a histogram, below one of its bins
    int64_t left
    int64_t right
    int64_t right_weight  # of the rows from that bin up


cdef struct ClassState:  # during a scan
    int64_t terms  # w·ln w of its weight on the left, plus that on the right
    Py_ssize_t right  # its weight right of the cut
    Py_ssize_t total  # its weight in the node


@cython.final
cdef class ManyRanksSearch(Workspace):
    cdef const Column* columns  # by attribute
    cdef Candidates* candidates  # the splitter's, with the node

    cdef RowSubset subset  # the rows being binned or scanned
    cdef bint is_indexed  # whether `index` holds the node
    cdef RowIndex index  # for sparse columns
    cdef int64_t* scores  # of the cut below each listed row
    cdef ClassState* states  # by class code
    cdef int32_t* histogram  # by class, then bin
    cdef Edge* edges  # by bin
    cdef UnprunedBins* unpruned  # left by `evaluate` for `search_unpruned`
    cdef Py_ssize_t unpruned_count, unpruned_capacity
    cdef int32_t* weights_above  # by entry of `unpruned`, then class: the weight above its bins
    cdef Py_ssize_t above_capacity

    cdef int evaluate(self, Feature feature) except -1 nogil
    cdef int search_unpruned(self) except -1 nogil

    cdef void _list(self, const Column* column, uint32_t low, uint32_t high) noexcept nogil
    cdef void _fill_histogram(
        self, const Column* column, bint is_listed, int shift, Py_ssize_t bins
    ) noexcept nogil
    cdef int64_t _score_edges(self, Py_ssize_t bins) noexcept nogil
    cdef void _list_edges(self, Py_ssize_t bins) noexcept nogil
    cdef int _prune_bins(self, Feature feature, int shift, Py_ssize_t bins) except -1 nogil
    cdef int64_t _scan(self, const int32_t* weights_above, bint follows_rank_zero) noexcept nogil
    cdef int _add_cuts(self, Feature feature) except -1 nogil
