"""`weka_sort` for ranks: the same permutation, about three times as fast.

A quicksort's time goes into branches that cannot be predicted. Here each partition first lists
the places where either cursor would stop, without branching, and then exchanges them in pairs.
A short range without ties has only one sorted order, and gets it by comparing each with each.
"""

from libc.stdint cimport int32_t, uint32_t, uint64_t

from wekalike.native.memory cimport Workspace


cdef enum:
    _SHORT = 32  # up to this many items are compared each with each


cdef struct SortBuffers:  # each as long as what is sorted
    uint64_t* pairs  # an item in the upper half, its rank in the lower
    int32_t* left_stops  # the places where the left cursor would stop
    int32_t* right_stops  # and those for the right


cdef inline SortBuffers new_sort_buffers(Workspace owner, Py_ssize_t count) except *:
    return SortBuffers(
        pairs=<uint64_t*>owner.allocate(count, sizeof(uint64_t)),
        left_stops=<int32_t*>owner.allocate(count, sizeof(int32_t)),
        right_stops=<int32_t*>owner.allocate(count, sizeof(int32_t)),
    )


cdef inline void _order(uint64_t* first, uint64_t* second) noexcept nogil:
    cdef uint64_t is_greater = <uint32_t>first[0] > <uint32_t>second[0]
    cdef uint64_t change = (first[0] ^ second[0]) & -is_greater
    first[0] ^= change
    second[0] ^= change


cdef inline void _order_few(uint64_t* pairs, Py_ssize_t count) noexcept nogil:
    if count >= 2:
        _order(pairs, pairs + 1)
    if count == 3:
        _order(pairs, pairs + 2)
        _order(pairs + 1, pairs + 2)


cdef inline void _permute_equal_ranks(uint64_t* pairs, Py_ssize_t count) noexcept nogil:
    """What the sort does to equal ranks, at which both cursors always stop."""
    cdef Py_ssize_t parked, middle, left
    while count > 3:
        parked, middle = count - 2, (count - 1) // 2
        pairs[middle], pairs[parked] = pairs[parked], pairs[middle]
        for left in range(1, middle):
            pairs[left], pairs[parked - left] = pairs[parked - left], pairs[left]
        pairs[middle], pairs[parked] = pairs[parked], pairs[middle]
        if middle > 3:
            _permute_equal_ranks(pairs, middle)
        pairs += middle + 1
        count -= middle + 1


cdef inline Py_ssize_t _partition(
    uint64_t* pairs, Py_ssize_t count, const SortBuffers* buffers
) noexcept nogil:
    """Return the pivot's place; or -1, with nothing moved, if all ranks are equal."""
    cdef Py_ssize_t parked = count - 2, middle = (count - 1) // 2, lefts = 0, rights = 0, place
    cdef uint64_t lowest = pairs[0], pivot = pairs[middle], highest = pairs[count - 1]
    cdef int32_t* left = buffers.left_stops
    cdef int32_t* right = buffers.right_stops
    cdef uint32_t rank
    _order(&lowest, &pivot)
    _order(&lowest, &highest)
    _order(&pivot, &highest)
    if <uint32_t>lowest == <uint32_t>highest and _all_have(pairs, count, <uint32_t>pivot):
        return -1
    pairs[0], pairs[count - 1], pairs[middle] = lowest, highest, pairs[parked]
    right[0] = 0
    for place in range(1, parked):
        rank = <uint32_t>pairs[place]
        left[lefts] = right[rights + 1] = <int32_t>place
        lefts += rank >= <uint32_t>pivot
        rights += rank <= <uint32_t>pivot
    left[lefts] = <int32_t>parked
    place = parked
    right += rights
    while left[0] < right[0]:
        place = right[0]
        pairs[left[0]], pairs[place] = pairs[place], pairs[left[0]]
        left += 1
        right -= 1
    place = min(place, <Py_ssize_t>left[0])  # What was last moved right stops the cursor too.
    pairs[parked] = pairs[place]
    pairs[place] = pivot
    return place


cdef inline bint _all_have(const uint64_t* pairs, Py_ssize_t count, uint32_t rank) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(count):
        if <uint32_t>pairs[place] != rank:
            return False
    return True


cdef inline bint _sort_distinct(uint64_t* pairs, Py_ssize_t count, int lanes) noexcept nogil:
    """An item's place is the number of lower ranks. Return false, with nothing moved, on a tie."""
    cdef int32_t[_SHORT] ranks, places
    cdef uint64_t[_SHORT] copies
    cdef Py_ssize_t item, lane
    cdef int32_t total = 0
    for lane in range(lanes):
        ranks[lane], places[lane] = -1, 0
    for item in range(count):
        copies[item], ranks[item] = pairs[item], <int32_t>pairs[item]
    for item in range(count):
        for lane in range(lanes):
            places[lane] += <int32_t>pairs[item] < ranks[lane]
    for lane in range(lanes):
        total += places[lane]
    if total != count * (count - 1) // 2:
        return False
    for item in range(count):
        pairs[places[item]] = copies[item]
    return True


cdef inline bint _sort_if_distinct(uint64_t* pairs, Py_ssize_t count) noexcept nogil:
    """With a constant number of lanes, the compiler keeps them in vector registers."""
    if count <= _SHORT // 2:
        return _sort_distinct(pairs, count, _SHORT // 2)
    return _sort_distinct(pairs, count, _SHORT)


cdef inline void _sort_pairs(
    uint64_t* pairs, Py_ssize_t count, const SortBuffers* buffers, Py_ssize_t* tries
) noexcept nogil:
    """A short range without ties earns one more of the `tries`, and one with ties costs one."""
    cdef Py_ssize_t below, above
    while count > 3:
        if count <= _SHORT and tries[0] > 0:
            if _sort_if_distinct(pairs, count):
                tries[0] += 1
                return
            tries[0] -= 1
        below = _partition(pairs, count, buffers)
        if below < 0:
            _permute_equal_ranks(pairs, count)
            return
        above = count - below - 1
        if below < above:  # Recursing into the shorter side bounds the stack.
            _sort_pairs(pairs, below, buffers, tries)
            pairs += below + 1
            count = above
        else:
            _sort_pairs(pairs + below + 1, above, buffers, tries)
            count = below
    _order_few(pairs, count)


cdef inline void sort_as_weka(
    uint32_t* ranks, int32_t* items, Py_ssize_t count, const SortBuffers* buffers
) noexcept nogil:
    cdef uint64_t* pairs = buffers.pairs
    cdef Py_ssize_t place, tries
    cdef uint32_t rank_bits = 0
    for place in range(count):
        pairs[place] = <uint64_t>items[place] << 32 | ranks[place]
        rank_bits |= ranks[place]
    tries = 3 if rank_bits > max(count, 64) else 0  # Few ranks make ties likely.
    _sort_pairs(pairs, count, buffers, &tries)
    for place in range(count):
        ranks[place], items[place] = <uint32_t>pairs[place], <int32_t>(pairs[place] >> 32)
