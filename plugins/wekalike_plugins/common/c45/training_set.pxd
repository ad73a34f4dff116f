cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.ranks.columns cimport Column, RankedColumns


cdef struct Case:  # a row, or the part of it that has reached a node
    double weight  # less than the row's if it has missed a test
    int32_t position  # in the data set
    int32_t label  # its class


cdef struct SortedCase:
    uint32_t rank  # of its value in the list's attribute
    int32_t place  # among the subset's cases


cdef struct Subset:  # the rows of a node; it owns its arrays
    Case* cases
    Py_ssize_t count
    # Optionally, cases in order of rank: list n runs from list_starts[n] to list_starts[n + 1].
    SortedCase* lists
    Py_ssize_t* list_starts


cdef struct Test:
    int32_t kind  # see common/tree/nodes.pxd
    int32_t attribute
    double limit  # the threshold as a rank, the label, or the number of labels
    double midpoint  # between the two values that a numeric test parts


@cython.final
cdef class TrainingSet(Workspace):
    cdef readonly object data
    cdef RankedColumns _ranked  # owns the columns
    cdef const Column* columns  # by attribute
    cdef Py_ssize_t width, class_index, class_count, row_count  # `width` counts the class too
    cdef Py_ssize_t table_size  # the rows of the table, of which the data set may be a fold
    cdef Py_ssize_t most_branches  # of any test
    cdef int32_t* table_rows  # by position: the row of the table
    cdef Case* cases  # by position; a missing class is label -1
    cdef bint has_whole_weights, has_zero_weights  # Whole weights add up exactly in any order.

    cdef int fill(self, Subset* subset, const Py_ssize_t[::1] positions) except -1
    cdef bytearray ranks_present(self, Py_ssize_t attribute)
    cdef bint may_have_negative_zero(self, Py_ssize_t attribute) except -1
    cdef void gather_table_rows(
        self, const Case* cases, Py_ssize_t count, int32_t* rows
    ) noexcept nogil


@cython.final
cdef class SubsetStack:
    cdef Subset* subsets  # moves on a push
    cdef Py_ssize_t size, capacity

    cdef Subset* push(self, Py_ssize_t count) except NULL nogil
    cdef void drop_to(self, Py_ssize_t size) noexcept nogil
    cdef void keep_after(self, Py_ssize_t size, Py_ssize_t index) noexcept nogil


cdef positions_of(const Subset* subset)
cdef void release(Subset* subset) noexcept nogil
