cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.cuts cimport EntropyCutter, Lineup
from wekalike_plugins.classifiers.trees._growth.sample cimport Row, Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport Moments
from wekalike_plugins.classifiers.trees._growth.splitter cimport Split
from wekalike_plugins.classifiers.trees._growth.tables cimport Tables
from wekalike_plugins.common.ranks.columns cimport Column


cdef class Rater(Workspace):
    cdef Sample sample
    cdef bint as_random_tree
    cdef Split split

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil
    cdef void _cut_at(
        self, const Column* column, const Lineup* lineup, Py_ssize_t place
    ) noexcept nogil
    cdef double rate(
        self, const Column* column, const Lineup* lineup, double to_beat
    ) except? -1 nogil


@cython.final
cdef class ClassRater(Rater):
    cdef EntropyCutter cutter
    cdef double node_weight
    cdef double node_entropy  # as the last table gave it; 0 until there is one
    cdef double* cells  # of the `tables`
    cdef Py_ssize_t cell_capacity
    cdef Tables tables
    cdef int32_t* missing  # the places of the rows that have no label

    cdef int tabulate(
        self, const Column** columns, Py_ssize_t lanes, const Lineup* lineup
    ) except -1 nogil
    cdef double rate_labels(
        self, const Column* column, const Lineup* lineup, Py_ssize_t lane, double to_beat
    ) except? -1 nogil
    cdef void _share_missing(self, const Column* column, const Lineup* lineup) noexcept nogil
    cdef double _gain(self, double to_beat) noexcept nogil


@cython.final
cdef class NumberRater(Rater):
    cdef Moments* moments
    cdef Py_ssize_t capacity

    cdef void _spread(self, const Row* row, Moments* totals) noexcept nogil
