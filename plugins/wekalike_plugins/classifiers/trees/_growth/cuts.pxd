cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.sample cimport Row
from wekalike_plugins.classifiers.trees._growth.scores cimport Moments
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


cdef struct Lineup:  # rows as one attribute sees them
    const Row* rows
    const int32_t* order  # indices into `rows`
    uint32_t* ranks  # in that order
    Py_ssize_t count
    Py_ssize_t known  # for a numeric attribute: these come first, and their ranks rise


cdef inline const Row* row_at(const Lineup* lineup, Py_ssize_t place) noexcept nogil:
    return &lineup.rows[lineup.order[place]]


cdef inline void look_up_ranks(Lineup* lineup, const Column* column) noexcept nogil:
    cdef const uint16_t* narrow = column.narrow
    cdef const Row* rows = lineup.rows
    cdef const int32_t* order = lineup.order
    cdef uint32_t* ranks = lineup.ranks
    cdef Py_ssize_t place
    if narrow:
        for place in range(lineup.count):
            ranks[place] = narrow[rows[order[place]].row]
    else:
        for place in range(lineup.count):
            ranks[place] = rank_at(column, rows[order[place]].row)


cdef inline Py_ssize_t count_known(
    const uint32_t* sorted_ranks, Py_ssize_t count, uint32_t missing_rank
) noexcept nogil:
    while count and sorted_ranks[count - 1] == missing_rank:
        count -= 1
    return count


cdef struct ScreenedCut:
    double score
    double left_weight
    Py_ssize_t place


@cython.final
cdef class EntropyCutter(Workspace):
    cdef int32_t* codes  # by label: its column in the tables
    cdef int32_t* labels  # by column
    cdef Py_ssize_t classes, class_count
    cdef double* running
    cdef double* terms
    cdef int32_t* moved
    cdef int32_t* is_moved
    cdef ScreenedCut* cuts  # with the two ends of the known rows
    cdef Py_ssize_t cut_count
    cdef double best_score, tolerance

    cdef void number_classes(self, const Row* rows, Py_ssize_t count) noexcept nogil
    cdef double screen(
        self, const Lineup* lineup, const double* table, Py_ssize_t branches
    ) noexcept nogil
    cdef Py_ssize_t settle(
        self, const Lineup* lineup, double* table, Py_ssize_t branches, double prior
    ) noexcept nogil


cdef Py_ssize_t least_scatter_cut(
    const Lineup* lineup, Moments* moments, Py_ssize_t branches, bint squares_first
) noexcept nogil
