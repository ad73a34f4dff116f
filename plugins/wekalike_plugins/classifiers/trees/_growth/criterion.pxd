cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.cuts cimport EntropySearch, OrderedRows
from wekalike_plugins.classifiers.trees._growth.moments cimport Moments
from wekalike_plugins.classifiers.trees._growth.sample cimport Row, Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport Split
from wekalike_plugins.classifiers.trees._growth.tables cimport Tables
from wekalike_plugins.common.ranks.columns cimport Column


cdef class Criterion(Workspace):
    cdef Sample sample
    cdef bint as_random_tree  # RandomTree and REPTree differ on what weighs nothing
    cdef Split split  # of the attribute evaluated last

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil
    cdef void _cut_at(self, const OrderedRows* ordered, Py_ssize_t place) noexcept nogil
    cdef double evaluate(
        self, const Column* column, const OrderedRows* ordered, double to_beat
    ) except? -1 nogil


@cython.final
cdef class InformationGain(Criterion):
    cdef EntropySearch search  # for numeric attributes
    cdef double node_entropy  # as the last table gave it; 0 until there is one
    cdef double* cells  # of the `tables`
    cdef Py_ssize_t cell_capacity
    cdef Tables tables  # for nominal ones
    cdef int32_t* missing  # the places of the rows that have no label

    cdef int tabulate(
        self, const Column** columns, Py_ssize_t lanes, const OrderedRows* ordered
    ) except -1 nogil
    cdef double evaluate_labels(
        self, const Column* column, const OrderedRows* ordered, Py_ssize_t lane, double to_beat
    ) except? -1 nogil
    cdef void _share_missing(self, const Column* column, const OrderedRows* ordered) noexcept nogil
    cdef double _gain(self, double to_beat) noexcept nogil


@cython.final
cdef class SquaredError(Criterion):
    cdef Moments* moments  # by branch
    cdef Py_ssize_t capacity

    cdef double _gain(self, const Moments* totals) noexcept nogil
    cdef void _add_missing(self, const Row* row, Moments* totals) noexcept nogil
