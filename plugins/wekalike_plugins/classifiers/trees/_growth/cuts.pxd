cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.moments cimport Moments
from wekalike_plugins.classifiers.trees._growth.sample cimport Row
from wekalike_plugins.common.c45.entropy cimport EntropyTerms
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


cdef struct OrderedRows:  # rows as one attribute sees them
    const Row* rows  # in any order
    const int32_t* order  # indices into `rows`
    uint32_t* ranks  # in that order
    Py_ssize_t count  # of `order`
    Py_ssize_t known  # for a numeric attribute: these come first, and their ranks rise


cdef inline const Row* row_at(const OrderedRows* ordered, Py_ssize_t place) noexcept nogil:
    return &ordered.rows[ordered.order[place]]


cdef inline void look_up_ranks(OrderedRows* ordered, const Column* column) noexcept nogil:
    cdef const uint16_t* narrow = column.narrow
    cdef const Row* rows = ordered.rows
    cdef const int32_t* order = ordered.order
    cdef uint32_t* ranks = ordered.ranks
    cdef Py_ssize_t place
    if narrow:
        for place in range(ordered.count):
            ranks[place] = narrow[rows[order[place]].row]
    else:
        for place in range(ordered.count):
            ranks[place] = rank_at(column, rows[order[place]].row)


cdef inline Py_ssize_t count_known(
    const uint32_t* sorted_ranks, Py_ssize_t count, uint32_t missing_rank
) noexcept nogil:
    while count and sorted_ranks[count - 1] == missing_rank:
        count -= 1
    return count


@cython.final
cdef class EntropySearch(Workspace):
    cdef int32_t* codes  # by label: its column in the tables
    cdef int32_t* labels  # by column
    cdef Py_ssize_t classes, class_count  # in the node, and in the header
    cdef double weight  # of the node
    cdef double scale  # from weights to the whole units that the screen adds up
    cdef double* running  # a table, as the rows move left

    # Of the attribute screened last:
    cdef int32_t* cuts  # their places
    cdef double* scores  # by cut: minus the weight times the entropy that it leaves, in units
    cdef Py_ssize_t cut_count
    cdef double least_score  # A cut that scores less cannot be the best.

    # An *update* is the units of one class on the left, after some of its rows have moved.
    cdef int64_t* units  # by column: those on the left
    cdef int32_t* update_codes  # by update: the column
    cdef int32_t* update_counts  # by cut: how many updates come before it
    cdef double* terms  # units of updates, sides and totals, and then their x·ln x
    cdef EntropyTerms take_terms

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil
    cdef double screen(self, const OrderedRows* ordered) noexcept nogil
    cdef Py_ssize_t best_cut(
        self, const OrderedRows* ordered, double* table, Py_ssize_t branches, bint by_gain
    ) noexcept nogil

    cdef Py_ssize_t _update_by_row(self, const OrderedRows* ordered, double* lefts) noexcept nogil
    cdef Py_ssize_t _update_by_cut(self, const OrderedRows* ordered, double* lefts) noexcept nogil


cdef Py_ssize_t least_squares_cut(
    const OrderedRows* ordered, Moments* moments, Py_ssize_t branches, bint squares_first
) noexcept nogil
