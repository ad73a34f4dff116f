"""WEKA's unstable quicksort, whose order of equal keys many results depend on.

Keys and items move together. Replace missing keys by the largest value first. The order depends
on comparisons alone, so ranks give the same permutation as the values that they stand for.
"""

from libc.stdint cimport int32_t, uint32_t

ctypedef fused SortKey:
    double
    uint32_t

ctypedef fused SortItem:
    int32_t
    Py_ssize_t


cdef inline void _exchange(
    SortKey* keys, SortItem* items, Py_ssize_t first, Py_ssize_t second
) noexcept nogil:
    keys[first], keys[second] = keys[second], keys[first]
    items[first], items[second] = items[second], items[first]


cdef inline void _order(
    SortKey* keys, SortItem* items, Py_ssize_t first, Py_ssize_t second
) noexcept nogil:
    if keys[first] > keys[second]:
        _exchange(keys, items, first, second)


cdef inline Py_ssize_t _partition(SortKey* keys, SortItem* items, Py_ssize_t last) noexcept nogil:
    """Split 0..last around the key parked at last - 1, and return that key's final place."""
    cdef SortKey pivot = keys[last - 1]
    cdef Py_ssize_t left = 0, right = last - 1
    while True:
        left += 1
        while keys[left] < pivot:
            left += 1
        right -= 1
        while keys[right] > pivot:
            right -= 1
        if left >= right:
            break
        _exchange(keys, items, left, right)
    _exchange(keys, items, left, last - 1)
    return left


cdef inline void weka_sort(SortKey* keys, SortItem* items, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t last, middle, pivot_place
    while count > 2:
        last = count - 1
        middle = last // 2
        _order(keys, items, 0, middle)
        _order(keys, items, 0, last)
        _order(keys, items, middle, last)
        if count == 3:
            return
        _exchange(keys, items, middle, last - 1)
        pivot_place = _partition(keys, items, last)
        # Recursing into the shorter side bounds the stack; the sides are independent.
        if pivot_place < last - pivot_place:
            weka_sort(keys, items, pivot_place)
            keys += pivot_place + 1
            items += pivot_place + 1
            count = last - pivot_place
        else:
            weka_sort(keys + pivot_place + 1, items + pivot_place + 1, last - pivot_place)
            count = pivot_place
    if count == 2:
        _order(keys, items, 0, 1)
