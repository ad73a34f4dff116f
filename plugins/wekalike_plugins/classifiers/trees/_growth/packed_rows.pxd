"""Rows with whole weights, each with its weight and the code of its class packed in one word.

Codes number the classes that are present in a node, from 0 and in order.
"""

from libc.stdint cimport int32_t, uint16_t, uint32_t

from wekalike_plugins.common.ranks.columns cimport Column, rank_at
from wekalike_plugins.common.ranks.sorting cimport sort_by_rank

cdef enum:
    MOST_CLASSES = 1 << 16  # The code takes the lower half of the word,
    HEAVIEST_ROW = (1 << 15) - 1  # and the weight the upper.
    FEW_BITS = 5
    FEW = 1 << FEW_BITS  # Up to this many rows are sorted by comparing each with each,
    MOST_RANKS = 1 << (30 - FEW_BITS)  # on keys that hold a rank and a place.


cdef inline int32_t pack_weight(Py_ssize_t weight, Py_ssize_t code) noexcept nogil:
    return <int32_t>(weight << 16 | code)


cdef inline Py_ssize_t weight_of(int32_t packed) noexcept nogil:
    return <uint32_t>packed >> 16


cdef inline Py_ssize_t code_of(int32_t packed) noexcept nogil:
    return <uint16_t>packed


cdef struct PackedRow:
    int32_t row  # in the table
    int32_t packed  # its weight and class code


cdef struct NodeRows:
    const PackedRow* rows
    Py_ssize_t count  # of `rows`
    Py_ssize_t classes  # those present
    const int32_t* totals  # the weight of each class, by code
    Py_ssize_t weight  # of all rows


cdef struct RowSubset:  # some of a node's rows; each array has room for FEW more
    uint32_t* ranks  # in one attribute
    int32_t* packed  # as in `PackedRow`
    Py_ssize_t count
    uint32_t* spare_ranks  # scratch space for sorting
    int32_t* spare_packed


cdef inline void select_between(
    RowSubset* subset, const NodeRows* node, const Column* column, uint32_t low, uint32_t high
) noexcept nogil:
    """Select the rows whose ranks are from `low` to `high`."""
    cdef Column local = column[0]  # A copy, so that the compiler asks for its form only once.
    cdef const PackedRow* rows = node.rows
    cdef uint32_t* kept_ranks = subset.ranks
    cdef int32_t* kept_packed = subset.packed
    cdef uint32_t span = high - low, rank
    cdef Py_ssize_t kept = 0, place
    for place in range(node.count):
        rank = rank_at(&local, rows[place].row)
        kept_ranks[kept], kept_packed[kept] = rank, rows[place].packed
        kept += rank - low <= span
    subset.count = kept


cdef inline void _sort_few(RowSubset* subset) noexcept nogil:
    """An item's place is the number of smaller keys: more work than sorting, but no branches."""
    cdef int32_t[FEW] keys, packed, places
    cdef int32_t[8] smaller
    cdef Py_ssize_t count = subset.count, block = 0, lane, other
    for lane in range(FEW):
        keys[lane] = <int32_t>(subset.ranks[lane] << FEW_BITS) | <int32_t>lane
        packed[lane] = subset.packed[lane]
    while block < count:
        for lane in range(8):
            smaller[lane] = 0
        for other in range(count):
            for lane in range(8):
                smaller[lane] += keys[other] < keys[block + lane]
        for lane in range(8):
            places[block + lane] = smaller[lane]
        block += 8
    for other in range(count):
        subset.ranks[places[other]] = keys[other] >> FEW_BITS
        subset.packed[places[other]] = packed[other]


cdef inline void sort_subset(RowSubset* subset, uint32_t low, uint32_t high) noexcept nogil:
    cdef Py_ssize_t count = subset.count, place
    cdef uint32_t* ranks = subset.ranks
    if count <= FEW:
        _sort_few(subset)
        return
    for place in range(count):
        ranks[place] -= low
    sort_by_rank(ranks, subset.packed, count, high - low, subset.spare_ranks, subset.spare_packed)
    for place in range(count):
        ranks[place] += low
