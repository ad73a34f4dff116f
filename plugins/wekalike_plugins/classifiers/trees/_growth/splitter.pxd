from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free

from wekalike_plugins.classifiers.trees._growth.sample cimport Sample, Workspace
from wekalike_plugins.classifiers.trees._growth.scores cimport Moments
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, value_of
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve
from wekalike_plugins.classifiers.trees._tree.builder cimport ClassWeight
from wekalike_plugins.classifiers.trees._tree.nodes cimport BELOW, EACH_LABEL


cdef struct Stretch:  # where a splitter keeps the rows of a node
    Py_ssize_t start
    Py_ssize_t count


cdef struct Branch:
    Stretch rows
    double share  # of the rows that miss the attribute
    double weight


cdef struct Split:
    Py_ssize_t attribute
    int kind
    double threshold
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
    split.label_count = labels
    reserve(&split.branches, &split.branch_capacity, split.branch_count, sizeof(Branch))
    reserve(&split.table, &split.table_capacity, split.branch_count * labels, sizeof(double))
    return 0


cdef inline void free_split(Split* split) noexcept nogil:
    free(split.branches)
    free(split.table)


cdef inline double threshold_between(
    const Column* column, uint32_t low_rank, uint32_t high_rank
) noexcept nogil:
    cdef double low = value_of(column, low_rank), high = value_of(column, high_rank)
    cdef double middle = (low + high) / 2
    return middle if low < middle <= high else high


cdef class Splitter:
    cdef Sample sample
    cdef Workspace workspace
    cdef bint ties_by_draw
    cdef Stretch node
    cdef Split best

    cdef int enter(self, Stretch node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil
    cdef Moments moments(self) noexcept nogil
    cdef bint rate(self, Py_ssize_t attribute) except -1 nogil
    cdef int divide(self) except -1 nogil


cdef inline bint beats_best(Splitter splitter, double gain, Py_ssize_t attribute) noexcept nogil:
    """Whether a gain wins over `best`, which was rated earlier."""
    if gain != splitter.best.gain:
        return gain > splitter.best.gain
    return attribute < splitter.best.attribute and not splitter.ties_by_draw
