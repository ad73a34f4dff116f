"""Partitions a node's packed rows among its branches, in place. `spare` has room for them all."""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from wekalike_plugins.classifiers.trees._growth.packed_rows cimport PackedRow, code_of
from wekalike_plugins.classifiers.trees._growth.splitter cimport Branch, Range
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


cdef inline void partition_in_two(
    PackedRow* all_rows,
    Range node,
    const Column* column,
    uint32_t low_rank,
    PackedRow* spare,
    Branch* branches,
) noexcept nogil:
    """Ranks up to `low_rank` go left."""
    cdef PackedRow* rows = all_rows + node.start
    cdef Column local = column[0]
    cdef Py_ssize_t left = 0, right = 0, place
    cdef PackedRow entry
    for place in range(node.count):
        # Writing to both sides spares a branch that cannot be predicted.
        entry = rows[place]
        rows[left] = spare[right] = entry
        right += rank_at(&local, entry.row) > low_rank
        left = place + 1 - right
    memcpy(rows + left, spare, right * sizeof(PackedRow))
    branches[0].rows = Range(start=node.start, count=left)
    branches[1].rows = Range(start=node.start + left, count=right)


cdef inline void partition(
    PackedRow* all_rows, Range node, const Column* column, PackedRow* spare, Branch* branches
) noexcept nogil:
    """Each label has a branch."""
    cdef Py_ssize_t start = node.start, label, place
    cdef Range* span
    memcpy(spare, all_rows + node.start, node.count * sizeof(PackedRow))
    for label in range(column.size):
        branches[label].rows.count = 0
    for place in range(node.count):
        branches[rank_at(column, spare[place].row)].rows.count += 1
    for label in range(column.size):
        span = &branches[label].rows
        span.start = start
        start += span.count
        span.count = 0
    for place in range(node.count):
        span = &branches[rank_at(column, spare[place].row)].rows
        all_rows[span.start + span.count] = spare[place]
        span.count += 1


cdef inline void recode(
    PackedRow* rows, Py_ssize_t count, const int32_t* weights, Py_ssize_t classes, int32_t* drops
) noexcept nogil:
    """Renumber the classes of rows that are to be a node, given the weight of each code.

    `drops` is room for a number per code.
    """
    cdef int32_t absent = 0
    cdef Py_ssize_t code, place
    for code in range(classes):
        drops[code] = absent
        absent += weights[code] == 0
    if 0 < absent < classes - 1:
        for place in range(count):
            rows[place].packed -= drops[code_of(rows[place].packed)]
