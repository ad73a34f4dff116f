cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.ranks.columns cimport Column, RankedColumns


cdef struct Member:  # a row, or the part of it that has reached a node
    double weight
    int32_t position  # in the data set
    int32_t label


cdef struct Listed:
    uint32_t rank
    int32_t place  # among the group's members


cdef struct Group:  # the rows of a node; it owns its arrays
    Member* members
    Py_ssize_t count
    # Optionally, members in order of rank: list n runs from list_starts[n] to list_starts[n + 1].
    Listed* lists
    Py_ssize_t* list_starts


cdef struct Test:
    int32_t kind  # see _tree/nodes.pxd
    int32_t attribute
    double limit  # the threshold as a rank, the label, or the number of labels
    double midpoint  # between the two values that a numeric test parts


@cython.final
cdef class Sample(Workspace):
    cdef readonly object data
    cdef RankedColumns _ranked
    cdef const Column* columns
    cdef Py_ssize_t width, class_index, class_count, row_count
    cdef Py_ssize_t table_size, most_branches
    cdef int32_t* table_rows  # by position
    cdef Member* members  # by position; a missing class is label -1
    cdef bint has_whole_weights, has_zero_weights

    cdef int fill(self, Group* group, const Py_ssize_t[::1] positions) except -1
    cdef bytearray ranks_present(self, Py_ssize_t attribute)
    cdef bint may_have_negative_zero(self, Py_ssize_t attribute) except -1
    cdef void gather_table_rows(
        self, const Member* members, Py_ssize_t count, int32_t* rows
    ) noexcept nogil


@cython.final
cdef class GroupStack:
    cdef Group* groups  # moves on a push
    cdef Py_ssize_t size, capacity

    cdef Group* push(self, Py_ssize_t count) except NULL nogil
    cdef void drop_to(self, Py_ssize_t size) noexcept nogil
    cdef void keep_after(self, Py_ssize_t size, Py_ssize_t index) noexcept nogil


cdef positions_of(const Group* group)
cdef void release(Group* group) noexcept nogil
