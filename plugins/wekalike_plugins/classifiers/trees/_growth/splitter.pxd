from libc.stdint cimport int32_t
from libc.stdlib cimport free

from wekalike.native.memory cimport Workspace, reserve
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport Moments
from wekalike_plugins.common.ranks.columns cimport Column
from wekalike_plugins.common.tree.builder cimport ClassWeight
from wekalike_plugins.common.tree.nodes cimport BELOW, EACH_LABEL, Neighbours


cdef enum:
    LANES = 3  # attributes counted in one pass over the rows, so that their additions overlap


cdef struct Stretch:  # where a splitter keeps the rows of a node
    Py_ssize_t start
    Py_ssize_t count


cdef struct Branch:
    Stretch rows
    double share  # of the rows that miss the attribute
    double weight


cdef struct Candidate:
    int32_t attribute
    int32_t precedence  # of equal gains, the lowest wins


cdef struct Split:
    Candidate candidate
    int kind
    double threshold
    Neighbours neighbours
    double gain
    Branch* branches
    Py_ssize_t branch_count, branch_capacity
    double* table  # by branch: the weights of the `labels`, or the one mean
    const int32_t* labels
    Py_ssize_t label_count, table_capacity


cdef inline int shape_split(Split* split, const Column* column, Py_ssize_t labels) except -1 nogil:
    """Make room for the column's branches. A numeric column's threshold is left to be set."""
    split.kind = EACH_LABEL if column.is_nominal else BELOW
    split.branch_count = column.size if column.is_nominal else 2
    split.threshold = split.branch_count
    split.neighbours = Neighbours(below=0, above=0)
    split.label_count = labels
    reserve(&split.branches, &split.branch_capacity, split.branch_count, sizeof(Branch))
    reserve(&split.table, &split.table_capacity, split.branch_count * labels, sizeof(double))
    return 0


cdef inline bint wins(Split* best, Candidate candidate, double gain, double least) noexcept nogil:
    """Return whether a gain is above `least` and the best so far, which it then replaces."""
    cdef bint wins_tie = gain == best.gain and candidate.precedence < best.candidate.precedence
    if not (gain > least and (gain > best.gain or wins_tie)):
        return False
    best.gain, best.candidate = gain, candidate
    return True


cdef inline void free_split(Split* split) noexcept nogil:
    free(split.branches)
    free(split.table)


cdef inline void cut_between(Split* split, double low, double high) noexcept nogil:
    cdef double middle = (low + high) / 2
    split.threshold = middle if low < middle <= high else high
    split.neighbours = Neighbours(below=low, above=high)


cdef class Splitter(Workspace):
    cdef Sample sample
    cdef Stretch node
    cdef Split best

    cdef int start(self) except -1 nogil
    cdef int enter(self, Stretch node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil
    cdef Moments moments(self) noexcept nogil
    cdef int rate(self, const Candidate* candidates, Py_ssize_t count) except -1 nogil
    cdef bint gains(self) except -1 nogil
    cdef int divide(self) except -1 nogil
