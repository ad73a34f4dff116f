from libc.stdint cimport int32_t
from libc.stdlib cimport free

from wekalike.native.memory cimport Workspace, reserve
from wekalike_plugins.classifiers.trees._growth.moments cimport Moments
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.common.ranks.columns cimport Column
from wekalike_plugins.common.tree.builder cimport ClassWeight
from wekalike_plugins.common.tree.nodes cimport BELOW, EACH_LABEL, Neighbours


cdef enum:
    LANES = 3  # attributes counted in one pass over the rows, so that their additions overlap


cdef struct Range:  # where a splitter keeps the rows of a node
    Py_ssize_t start
    Py_ssize_t count


cdef struct Branch:
    Range rows
    double share  # of the rows that miss the attribute
    double weight  # with that share


cdef struct Feature:  # an attribute that was drawn for a node
    int32_t attribute  # its position in the header
    int32_t precedence  # of equal gains, the lowest wins


cdef struct Split:
    Feature feature
    int kind  # a NodeKind
    double threshold  # as in `Tree`
    Neighbours neighbours  # the values on either side of the threshold
    int32_t low_row, high_row  # rows that have those values, if the splitter keeps an order
    double gain  # in bits, or in the sum of squares
    Branch* branches
    Py_ssize_t branch_count, branch_capacity
    double* table  # by branch: the weights of the `labels`, or the one mean
    const int32_t* labels  # the class of each column of `table`
    Py_ssize_t label_count, table_capacity


cdef inline int size_split(Split* split, const Column* column, Py_ssize_t labels) except -1 nogil:
    """Make room for the column's branches. A numeric column's threshold is left to be set."""
    split.kind = EACH_LABEL if column.is_nominal else BELOW
    split.branch_count = column.size if column.is_nominal else 2
    split.threshold = split.branch_count
    split.neighbours = Neighbours(below=0, above=0)
    split.label_count = labels
    reserve(&split.branches, &split.branch_capacity, split.branch_count, sizeof(Branch))
    reserve(&split.table, &split.table_capacity, split.branch_count * labels, sizeof(double))
    return 0


cdef inline bint improves_on(
    Split* best, Feature feature, double gain, double least
) noexcept nogil:
    """Return whether a gain is above `least` and the best so far, which it then replaces."""
    cdef bint wins_tie = gain == best.gain and feature.precedence < best.feature.precedence
    if not (gain > least and (gain > best.gain or wins_tie)):
        return False
    best.gain, best.feature = gain, feature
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
    cdef Range node  # the rows of the node being split
    cdef Split best  # the best split of that node so far

    cdef int start(self) except -1 nogil
    cdef int enter(self, Range node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil
    cdef Moments moments(self) noexcept nogil
    cdef int evaluate(self, const Feature* features, Py_ssize_t count) except -1 nogil
    cdef bint has_gain(self) except -1 nogil
    cdef int apply_split(self) except -1 nogil
