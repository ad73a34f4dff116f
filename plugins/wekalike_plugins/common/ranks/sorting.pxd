"""A stable sort by rank, for learners whose sums do not depend on the order of equal values."""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.bits cimport bit_length

cdef enum:
    _DIGIT_BITS = 11
    _FEW_ITEMS = 24


cdef inline void _insertion_sort(uint32_t* ranks, int32_t* items, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place, gap
    cdef uint32_t rank
    cdef int32_t item
    for place in range(1, count):
        rank, item, gap = ranks[place], items[place], place
        while gap > 0 and ranks[gap - 1] > rank:
            ranks[gap], items[gap] = ranks[gap - 1], items[gap - 1]
            gap -= 1
        ranks[gap], items[gap] = rank, item


cdef inline void sort_by_rank(
    uint32_t* ranks,
    int32_t* items,
    Py_ssize_t count,
    uint32_t highest_rank,
    uint32_t* spare_ranks,
    int32_t* spare_items,
) noexcept nogil:
    """Sort ranks and items together, in place. The spares need buffers for `count` each."""
    if count <= _FEW_ITEMS:
        _insertion_sort(ranks, items, count)
        return
    cdef int bits = max(1, bit_length(highest_rank))
    cdef int widest_digit = min(<int>_DIGIT_BITS, bit_length(count) + 1)
    cdef int passes = (bits + widest_digit - 1) // widest_digit
    cdef int digit_bits = (bits + passes - 1) // passes, number, shift
    cdef uint32_t mask = (1 << digit_bits) - 1, digit, start, target
    cdef uint32_t[1 << _DIGIT_BITS] starts
    cdef Py_ssize_t place
    for number in range(passes):
        shift = number * digit_bits
        memset(starts, 0, (mask + 1) * sizeof(uint32_t))
        for place in range(count):
            starts[(ranks[place] >> shift) & mask] += 1
        start = 0
        for digit in range(mask + 1):
            starts[digit], start = start, start + starts[digit]
        for place in range(count):
            digit = (ranks[place] >> shift) & mask
            target = starts[digit]
            starts[digit] = target + 1
            spare_ranks[target] = ranks[place]
            spare_items[target] = items[place]
        ranks, spare_ranks = spare_ranks, ranks
        items, spare_items = spare_items, items
    if passes & 1:
        memcpy(spare_ranks, ranks, count * sizeof(uint32_t))
        memcpy(spare_items, items, count * sizeof(int32_t))
