cimport cython
from libc.stdint cimport int32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.candidates cimport Candidates
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport NodeRows
from wekalike_plugins.classifiers.trees._growth.splitter cimport LANES, Feature
from wekalike_plugins.common.ranks.columns cimport Column

cdef enum:
    FEW_RANKS = 64  # as many as a word has bits


cdef inline bint has_few_ranks(const Column* column, const NodeRows* node) noexcept nogil:
    """Whether a cell for each rank and class is cheaper than sorting the node's rows."""
    if column.size > FEW_RANKS or not column.narrow:
        return False
    return min(<Py_ssize_t>column.size, node.count) * node.classes <= 10 * node.count


@cython.final
cdef class FewRanksSearch(Workspace):
    cdef const Column* columns  # by attribute
    cdef int32_t* cells  # weights by class, lane and rank; all zeros between passes
    cdef int32_t* below  # by class: the weight left of the cut
    cdef uint64_t[LANES] used  # a bit for each rank that has rows

    cdef int evaluate(
        self, Candidates* candidates, const Feature* features, Py_ssize_t count
    ) except -1 nogil
    cdef int _score_cuts(
        self, Candidates* candidates, Feature feature, int32_t* cells, uint64_t used
    ) except -1 nogil
    cdef int _score_labels(
        self, Candidates* candidates, Feature feature, int32_t* cells, uint64_t used
    ) except -1 nogil
