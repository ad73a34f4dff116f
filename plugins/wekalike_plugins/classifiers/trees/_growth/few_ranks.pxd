cimport cython
from libc.stdint cimport int32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.contest cimport Contest
from wekalike_plugins.classifiers.trees._growth.loads cimport Counted
from wekalike_plugins.classifiers.trees._growth.splitter cimport LANES, Candidate
from wekalike_plugins.common.ranks.columns cimport Column

cdef enum:
    FEW_RANKS = 64  # as many as a word has bits


cdef inline bint has_few_ranks(const Column* column, const Counted* node) noexcept nogil:
    """Whether a cell for each rank and class is cheaper than sorting the node's rows."""
    if column.size > FEW_RANKS or not column.narrow:
        return False
    return min(<Py_ssize_t>column.size, node.count) * node.classes <= 10 * node.count


@cython.final
cdef class FewRanksScreen(Workspace):
    cdef const Column* columns
    cdef int32_t* cells  # by class, lane and rank; all zeros between passes
    cdef int32_t* below  # by class
    cdef uint64_t[LANES] used  # a bit for each rank that has rows

    cdef int rate(
        self, Contest* contest, const Candidate* candidates, Py_ssize_t count
    ) except -1 nogil
    cdef int _score_cuts(
        self, Contest* contest, Candidate candidate, int32_t* cells, uint64_t used
    ) except -1 nogil
    cdef int _score_labels(
        self, Contest* contest, Candidate candidate, int32_t* cells, uint64_t used
    ) except -1 nogil
