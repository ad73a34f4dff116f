cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.moments cimport Moments
from wekalike_plugins.classifiers.trees._growth.sample cimport Row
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


cdef struct ScreenedCut:
    double score  # minus the weight times the entropy that it leaves, roughly
    double left_weight  # of the rows before it
    Py_ssize_t place  # of the first row after it


@cython.final
cdef class EntropySearch(Workspace):
    cdef int32_t* codes  # by label: its column in the tables
    cdef int32_t* labels  # by column
    cdef Py_ssize_t classes, class_count  # in the node, and in the header
    cdef double* running  # a table, as the rows move left
    cdef double* terms  # by column: w·ln w of the left side plus that of the right
    cdef int32_t* moved  # the columns whose terms are out of date
    cdef int32_t* is_moved  # by column
    cdef ScreenedCut* cuts  # with the two ends of the known rows
    cdef Py_ssize_t cut_count
    cdef double best_score, tolerance  # of `cuts`

    cdef void number_classes(self, const Row* rows, Py_ssize_t count) noexcept nogil
    cdef double screen(
        self, const OrderedRows* ordered, const double* table, Py_ssize_t branches
    ) noexcept nogil
    cdef Py_ssize_t best_cut(
        self, const OrderedRows* ordered, double* table, Py_ssize_t branches, double prior
    ) noexcept nogil


cdef Py_ssize_t least_squares_cut(
    const OrderedRows* ordered, Moments* moments, Py_ssize_t branches, bint squares_first
) noexcept nogil
