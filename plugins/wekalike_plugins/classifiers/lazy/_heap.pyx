"""The order in which WEKA's linear search lists neighbours, which is that of a max-heap."""

import numpy as np


cdef struct Entry:
    double key
    Py_ssize_t place


def heap_order(const double[::1] keys, Py_ssize_t count):
    count = min(count, keys.shape[0])
    result = np.empty(keys.shape[0], dtype=np.intp)
    cdef Py_ssize_t[::1] order = result
    cdef unsigned char[::1] memory = np.empty((count + 1) * sizeof(Entry), dtype=np.uint8)
    cdef Entry* heap = <Entry*>&memory[0]  # Its top is at 1.
    cdef Entry removed
    cdef Py_ssize_t place, end = count  # Rows that tie with the top follow the first `count`.
    with nogil:
        for place in range(count):
            _insert(heap, place + 1, Entry(keys[place], place))
        for place in range(count, keys.shape[0]):
            if keys[place] == heap[1].key:
                order[end] = place
                end += 1
            elif keys[place] < heap[1].key:
                removed = _remove_top(heap, count)
                _insert(heap, count, Entry(keys[place], place))
                order[end] = removed.place
                end = end + 1 if removed.key == heap[1].key else count
        for place in range(count, 0, -1):
            order[place - 1] = _remove_top(heap, place).place
    return result[:end]


cdef inline void _insert(Entry* heap, Py_ssize_t free, Entry entry) noexcept nogil:
    while free > 1 and entry.key > heap[free // 2].key:
        heap[free] = heap[free // 2]
        free //= 2
    heap[free] = entry


cdef inline Entry _remove_top(Entry* heap, Py_ssize_t size) noexcept nogil:
    cdef Entry top = heap[1], last = heap[size]
    cdef Py_ssize_t free = 1, child = 2
    while child < size:
        child += (child + 1 < size) & (heap[child + 1].key >= heap[child].key)
        if not last.key < heap[child].key:
            break
        heap[free] = heap[child]
        free, child = child, 2 * child
    heap[free] = last
    return top
