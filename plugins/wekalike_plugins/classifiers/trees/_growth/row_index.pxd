"""Finds a node's rows by their number in the table, so that a sparse column can list its own."""

from libc.stdint cimport int32_t, uint32_t

from wekalike_plugins.classifiers.trees._growth.packed_rows cimport NodeRows, RowSubset
from wekalike_plugins.common.ranks.columns cimport Column


cdef struct RowIndex:
    int32_t* last_places  # by row of the table; what earlier nodes left here is told by its row
    int32_t* earlier_places  # by place: the same row's place before, if a bag repeats it; or -1


cdef inline Py_ssize_t _last_place(
    const RowIndex* index, const NodeRows* node, int32_t row, Py_ssize_t indexed
) noexcept nogil:
    cdef Py_ssize_t place = index.last_places[row]
    return place if place < indexed and node.rows[place].row == row else -1


cdef inline void index_rows(RowIndex* index, const NodeRows* node) noexcept nogil:
    cdef Py_ssize_t place
    cdef int32_t row
    for place in range(node.count):
        row = node.rows[place].row
        index.earlier_places[place] = <int32_t>_last_place(index, node, row, place)
        index.last_places[row] = <int32_t>place


cdef inline bint is_worth_an_index(
    const Column* column, const NodeRows* node, uint32_t low, uint32_t high
) noexcept nogil:
    """The rows that the column does not list must not be wanted."""
    if not column.is_sparse or low <= column.wide[column.listed_count] <= high:
        return False
    return column.listed_count < 8 * node.count


cdef inline void select_by_index(
    RowSubset* subset,
    const NodeRows* node,
    const RowIndex* index,
    const Column* column,
    uint32_t low,
    uint32_t high,
) noexcept nogil:
    """As `select_between`."""
    cdef Py_ssize_t kept = 0, entry, place
    for entry in range(column.listed_count):
        if low <= column.wide[entry] <= high:
            place = _last_place(index, node, column.listed_rows[entry], node.count)
            while place >= 0:
                subset.ranks[kept] = column.wide[entry]
                subset.packed[kept] = node.rows[place].packed
                kept += 1
                place = index.earlier_places[place]
    subset.count = kept
