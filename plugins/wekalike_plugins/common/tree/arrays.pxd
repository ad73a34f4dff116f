"""A `Tree`, as kernels read it without the GIL."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport isnan
from libc.stdint cimport int32_t, uint8_t

from wekalike_plugins.common.tree.cells cimport Cells
from wekalike_plugins.common.tree.nodes cimport branch_of, is_split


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
    """A typed memory view takes ten times as long to make, which one row in a forest would feel."""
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


cdef inline int32_t descend(
    const TreeArrays* tree, Cells cells, Py_ssize_t row, int32_t node, int32_t* parent
) noexcept nogil:
    """Where one row stops: in a leaf, or at a test that it misses. `parent` follows it down."""
    cdef double value
    while is_split(tree.kinds[node]):
        value = cells.at(row, tree.attributes[node])
        if isnan(value):
            break
        parent[0] = node
        node = child_of(tree, node, value)
    return node
