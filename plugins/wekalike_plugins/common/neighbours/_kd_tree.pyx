"""Building a balanced k-d tree, by splits at the median of the widest column."""

from libc.math cimport INFINITY, isnan

import numpy as np


cdef struct Tree:
    const double* cells  # row, column
    Py_ssize_t rows
    Py_ssize_t width
    Py_ssize_t leaf_rows
    Py_ssize_t* order  # the rows, leaf by leaf
    double* keys  # beside `order`: the values that a node is being split on
    double* boxes  # node, low or high, column


cdef void _select(
    double* keys, Py_ssize_t* items, Py_ssize_t count, Py_ssize_t middle
) noexcept nogil:
    """Hoare's selection: afterwards no key before `middle` exceeds any from there on."""
    cdef Py_ssize_t left, right, low = 0, high = count - 1
    cdef size_t state = 0
    cdef double pivot
    while low < high:
        state = state * 1103515245 + 12345  # Scattered pivots, so that no usual order is slow.
        pivot, left, right = keys[low + (state >> 8) % <size_t>(high - low + 1)], low, high
        while left <= right:
            while keys[left] < pivot:
                left += 1
            while keys[right] > pivot:
                right -= 1
            if left <= right:
                keys[left], keys[right] = keys[right], keys[left]
                items[left], items[right] = items[right], items[left]
                left += 1
                right -= 1
        if right < middle:
            low = left
        if middle < left:
            high = right


cdef Py_ssize_t _bound(
    const Tree* tree, const Py_ssize_t* rows, Py_ssize_t count, double* box
) noexcept nogil:
    """Fill in the rows' box, and return the column whose known values lie widest apart."""
    cdef Py_ssize_t place, column, widest = 0
    cdef double value, low, high, greatest_span = 0
    cdef bint has_gaps
    for column in range(tree.width):
        low, high, has_gaps = INFINITY, -INFINITY, False
        for place in range(count):
            value = tree.cells[rows[place] * tree.width + column]
            low = value if value < low else low
            high = value if value > high else high
            has_gaps |= isnan(value)
        if high - low > greatest_span:
            widest, greatest_span = column, high - low
        box[column] = -INFINITY if has_gaps else low
        box[tree.width + column] = INFINITY if has_gaps else high
    return widest


cdef void _build(Tree* tree, Py_ssize_t node, Py_ssize_t first, Py_ssize_t leaves) noexcept nogil:
    cdef Py_ssize_t place, half = leaves // 2, start = first * tree.leaf_rows
    cdef Py_ssize_t count = min(leaves * tree.leaf_rows, tree.rows - start)
    cdef Py_ssize_t* rows = tree.order + start
    cdef Py_ssize_t column = _bound(tree, rows, count, tree.boxes + 2 * node * tree.width)
    cdef double value
    if leaves == 1:
        return
    for place in range(count):
        value = tree.cells[rows[place] * tree.width + column]
        tree.keys[place] = INFINITY if isnan(value) else value
    _select(tree.keys, rows, count, half * tree.leaf_rows)
    _build(tree, node + 1, first, half)
    _build(tree, node + 2 * half, first + half, leaves - half)


def kd_tree(const double[:, ::1] cells, Py_ssize_t leaf_rows):
    cdef Py_ssize_t rows = cells.shape[0], width = cells.shape[1]
    cdef Py_ssize_t leaves = (rows + leaf_rows - 1) // leaf_rows
    cdef Py_ssize_t[::1] order = np.arange(rows)
    cdef double[::1] keys = np.empty(rows)
    cdef double[:, :, ::1] boxes = np.empty((2 * leaves - 1, 2, width))
    cdef Tree tree = Tree(
        &cells[0, 0], rows, width, leaf_rows, &order[0], &keys[0], &boxes[0, 0, 0]
    )
    with nogil:
        _build(&tree, 0, 0, leaves)
    return np.asarray(order), np.asarray(boxes)
