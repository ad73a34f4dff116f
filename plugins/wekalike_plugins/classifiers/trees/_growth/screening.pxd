cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.contest cimport Contest
from wekalike_plugins.classifiers.trees._growth.loads cimport Listing
from wekalike_plugins.classifiers.trees._growth.row_index cimport RowIndex
from wekalike_plugins.classifiers.trees._growth.splitter cimport Candidate
from wekalike_plugins.common.ranks.columns cimport Column


cdef struct Prospect:  # the ranks among which an attribute may still have a finalist
    Candidate candidate
    uint32_t low_rank
    uint32_t high_rank
    bint follows_rank_zero  # there are rows below them, all of rank 0
    int64_t bound


cdef struct Edge:  # the scores of the two sides of a histogram, below one of its bins
    int64_t left
    int64_t right
    int64_t right_weight


cdef struct ClassState:  # during a scan
    int64_t terms
    Py_ssize_t right
    Py_ssize_t total


@cython.final
cdef class CutScreen(Workspace):
    cdef const Column* columns
    cdef Contest* contest

    cdef Listing listing
    cdef bint is_indexed  # whether `index` holds the contest's node
    cdef RowIndex index
    cdef int64_t* scores  # of the cut below each listed row
    cdef ClassState* states
    cdef int32_t* histogram  # by class, then bin
    cdef Edge* edges
    cdef Prospect* prospects
    cdef Py_ssize_t prospect_count, prospect_capacity
    cdef int32_t* weights_above  # by prospect, then class
    cdef Py_ssize_t above_capacity

    cdef int offer(self, Candidate candidate) except -1 nogil
    cdef int conclude(self) except -1 nogil

    cdef void _list(self, const Column* column, uint32_t low, uint32_t high) noexcept nogil
    cdef void _fill_histogram(
        self, const Column* column, bint is_listed, int shift, Py_ssize_t bins
    ) noexcept nogil
    cdef int64_t _score_edges(self, Py_ssize_t bins) noexcept nogil
    cdef void _list_edges(self, Py_ssize_t bins) noexcept nogil
    cdef int _add_prospect(self, Candidate candidate, int shift, Py_ssize_t bins) except -1 nogil
    cdef int64_t _scan(self, const int32_t* weights_above, bint follows_rank_zero) noexcept nogil
    cdef int _admit(self, Candidate candidate) except -1 nogil
