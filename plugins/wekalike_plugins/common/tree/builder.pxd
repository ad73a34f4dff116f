cimport cython
from libc.stdint cimport int32_t

from wekalike_plugins.common.tree.nodes cimport Neighbours


cdef struct Node:
    double threshold  # as in `Tree`
    Neighbours neighbours  # of a numeric test
    double share  # of the rows that miss the parent's attribute
    Py_ssize_t first_entry  # of its class weights, in the builder's `entries`
    int32_t entry_count
    int32_t kind  # set LEAF to prune the node, or EMPTY
    int32_t attribute  # the one tested
    int32_t first_child  # The other children follow it.


cdef struct ClassWeight:
    double weight
    int32_t label  # the class; 0 for a mean


@cython.final
cdef class TreeBuilder:
    cdef Node* nodes  # moves when a node is split
    cdef Py_ssize_t node_count, node_capacity
    cdef ClassWeight* entries  # Replaced ones stay, unused.
    cdef Py_ssize_t entry_count, entry_capacity

    cdef Py_ssize_t split(
        self, Py_ssize_t node, int kind, Py_ssize_t attribute, double threshold
    ) except -1 nogil
    cdef int set_weights(
        self, Py_ssize_t node, const int32_t* labels, const double* weights, Py_ssize_t count
    ) except -1 nogil
    cdef Py_ssize_t add_leaves(self, Py_ssize_t count) except -1 nogil
    cdef Py_ssize_t _list_reachable(self, Py_ssize_t root, Py_ssize_t* order) noexcept nogil
    cdef Py_ssize_t _entries_needed(self, const Node* node) noexcept nogil
