"""Rows with whole weights. A *load* is a row's weight and the code of its class, in one word.

Codes number the classes that are present in a node, from 0 and in order.
"""

from libc.stdint cimport int32_t, uint16_t, uint32_t

from wekalike_plugins.common.ranks.columns cimport Column, rank_at
from wekalike_plugins.common.ranks.sorting cimport sort_by_rank

cdef enum:
    MOST_CLASSES = 1 << 16
    HEAVIEST_ROW = (1 << 15) - 1
    FEW_BITS = 5
    FEW = 1 << FEW_BITS
    MOST_RANKS = 1 << (30 - FEW_BITS)


cdef inline int32_t load_of(Py_ssize_t weight, Py_ssize_t code) noexcept nogil:
    return <int32_t>(weight << 16 | code)


cdef inline Py_ssize_t weight_of(int32_t load) noexcept nogil:
    return <uint32_t>load >> 16


cdef inline Py_ssize_t code_of(int32_t load) noexcept nogil:
    return <uint16_t>load


cdef struct Loaded:
    int32_t row  # in the table
    int32_t load


cdef struct Counted:  # the rows of a node
    const Loaded* rows
    Py_ssize_t count
    Py_ssize_t classes
    const int32_t* totals  # by code
    Py_ssize_t weight


cdef struct Listing:  # some of them, with their ranks; each array has room for FEW more
    uint32_t* ranks
    int32_t* loads
    Py_ssize_t count
    uint32_t* spare_ranks
    int32_t* spare_loads


cdef inline void list_between(
    Listing* listing, const Counted* node, const Column* column, uint32_t low, uint32_t high
) noexcept nogil:
    """List the rows whose ranks are from `low` to `high`."""
    cdef Column held = column[0]  # A copy, so that the compiler asks for its form only once.
    cdef const Loaded* rows = node.rows
    cdef uint32_t* kept_ranks = listing.ranks
    cdef int32_t* kept_loads = listing.loads
    cdef uint32_t span = high - low, rank
    cdef Py_ssize_t kept = 0, place
    for place in range(node.count):
        rank = rank_at(&held, rows[place].row)
        kept_ranks[kept], kept_loads[kept] = rank, rows[place].load
        kept += rank - low <= span
    listing.count = kept


cdef inline void _sort_few(Listing* listing) noexcept nogil:
    """An item's place is the number of smaller keys: more work than sorting, but no branches."""
    cdef int32_t[FEW] keys, loads, places
    cdef int32_t[8] smaller
    cdef Py_ssize_t count = listing.count, block = 0, lane, other
    for lane in range(FEW):
        keys[lane] = <int32_t>(listing.ranks[lane] << FEW_BITS) | <int32_t>lane
        loads[lane] = listing.loads[lane]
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
        listing.ranks[places[other]] = keys[other] >> FEW_BITS
        listing.loads[places[other]] = loads[other]


cdef inline void sort_listing(Listing* listing, uint32_t low, uint32_t high) noexcept nogil:
    cdef Py_ssize_t count = listing.count, place
    cdef uint32_t* ranks = listing.ranks
    if count <= FEW:
        _sort_few(listing)
        return
    for place in range(count):
        ranks[place] -= low
    sort_by_rank(ranks, listing.loads, count, high - low, listing.spare_ranks, listing.spare_loads)
    for place in range(count):
        ranks[place] += low
