cimport cython

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.class_counts cimport ClassCounts, ClassSummary
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport Case, Subset, Test


@cython.final
cdef class ContingencyTable(Workspace):
    # What `tabulate` has found: the whole table, its class weights, and each branch's row.
    cdef ClassSummary summary
    cdef ClassCounts classes
    cdef ClassSummary* branches

    cdef Partitioner partitioner
    cdef RowSorter sorter
    cdef Py_ssize_t _width  # the number of attributes
    cdef ClassCounts _row  # the branch being summed
    cdef Case* _arranged  # the cases by branch, the missing ones last

    cdef int tabulate(
        self, Subset* subset, const Test* test, bint as_grown, bint sorts
    ) except -1 nogil
    cdef void _subtract_first_side(self, const Case* first, Py_ssize_t count) noexcept nogil
