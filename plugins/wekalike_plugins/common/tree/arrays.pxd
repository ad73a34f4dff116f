"""A `Tree`, as kernels read it without the GIL."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint8_t

from wekalike.native.bits cimport prefetch
from wekalike_plugins.common.tree.nodes cimport branch_of


cdef struct TreeArrays:  # the fields of a `Tree`, which must outlive this
    const uint8_t* kinds
    const int32_t* attributes
    const double* thresholds
    const int32_t* first_children
    const double* shares
    const int32_t* entry_starts
    const int32_t* entry_classes
    const double* entry_weights


cdef inline const void* _start_of(array, Py_ssize_t item_size) except? NULL:
    """Typed memory views are slow to make, which one row in a large forest would feel."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef const void* start = view.buf
    cdef bint fits = view.itemsize == item_size
    PyBuffer_Release(&view)
    if not fits:
        raise ValueError("an array of the tree is of the wrong type")
    return start


cdef inline TreeArrays arrays_of(tree) except *:
    return TreeArrays(
        kinds=<const uint8_t*>_start_of(tree.kinds, sizeof(uint8_t)),
        attributes=<const int32_t*>_start_of(tree.attributes, sizeof(int32_t)),
        thresholds=<const double*>_start_of(tree.thresholds, sizeof(double)),
        first_children=<const int32_t*>_start_of(tree.first_children, sizeof(int32_t)),
        shares=<const double*>_start_of(tree.shares, sizeof(double)),
        entry_starts=<const int32_t*>_start_of(tree.entry_starts, sizeof(int32_t)),
        entry_classes=<const int32_t*>_start_of(tree.entry_classes, sizeof(int32_t)),
        entry_weights=<const double*>_start_of(tree.entry_weights, sizeof(double)),
    )


cdef inline int32_t child_of(const TreeArrays* tree, int32_t node, double value) noexcept nogil:
    """Where a test sends a known value."""
    cdef Py_ssize_t branch = branch_of(tree.kinds[node], tree.thresholds[node], value)
    return tree.first_children[node] + <int32_t>branch


cdef inline void prefetch_node(const TreeArrays* tree, int32_t node) noexcept nogil:
    prefetch(tree.attributes + node)
    prefetch(tree.thresholds + node)
    prefetch(tree.first_children + node)
    prefetch(tree.shares + node)
    prefetch(tree.entry_starts + node)
