"""Dealing a node's loaded rows out to its branches, in place. `spare` needs room for them all."""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from wekalike_plugins.classifiers.trees._growth.loads cimport Loaded, code_of
from wekalike_plugins.classifiers.trees._growth.splitter cimport Branch, Stretch
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


cdef inline void deal_in_two(
    Loaded* all_rows,
    Stretch node,
    const Column* column,
    uint32_t low_rank,
    Loaded* spare,
    Branch* branches,
) noexcept nogil:
    """Ranks up to `low_rank` go left."""
    cdef Loaded* rows = all_rows + node.start
    cdef Column held = column[0]
    cdef Py_ssize_t left = 0, right = 0, place
    cdef Loaded loaded
    for place in range(node.count):
        # Writing to both sides spares a branch that cannot be predicted.
        loaded = rows[place]
        rows[left] = spare[right] = loaded
        right += rank_at(&held, loaded.row) > low_rank
        left = place + 1 - right
    memcpy(rows + left, spare, right * sizeof(Loaded))
    branches[0].rows = Stretch(start=node.start, count=left)
    branches[1].rows = Stretch(start=node.start + left, count=right)


cdef inline void deal(
    Loaded* all_rows, Stretch node, const Column* column, Loaded* spare, Branch* branches
) noexcept nogil:
    """Each label has a branch."""
    cdef Py_ssize_t start = node.start, label, place
    cdef Stretch* stretch
    memcpy(spare, all_rows + node.start, node.count * sizeof(Loaded))
    for label in range(column.size):
        branches[label].rows.count = 0
    for place in range(node.count):
        branches[rank_at(column, spare[place].row)].rows.count += 1
    for label in range(column.size):
        stretch = &branches[label].rows
        stretch.start = start
        start += stretch.count
        stretch.count = 0
    for place in range(node.count):
        stretch = &branches[rank_at(column, spare[place].row)].rows
        all_rows[stretch.start + stretch.count] = spare[place]
        stretch.count += 1


cdef inline void recode(
    Loaded* rows, Py_ssize_t count, const int32_t* weights, Py_ssize_t classes, int32_t* drops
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
            rows[place].load -= drops[code_of(rows[place].load)]
