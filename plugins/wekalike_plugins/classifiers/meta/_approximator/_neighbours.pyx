"""Exact nearest neighbours within one group of rows, by Euclidean distance between inputs."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level

import numpy as np

cdef enum:
    TILE = 512  # Candidates that stay in the cache while every row is compared with them.
    STRETCH = 32  # Candidates that are passed over together if none is near enough.


cdef struct Group:
    const float* numbers  # A row per input and a column per data row, so that lanes hold rows.
    const int32_t* hot
    Py_ssize_t count
    Py_ssize_t number_count
    Py_ssize_t hot_count


cdef struct Nearest:
    float* distances  # For each row, `count` of them in rising order.
    Py_ssize_t* rows
    Py_ssize_t count


cdef inline void measure(
    Group group, Py_ssize_t row, Py_ssize_t first, Py_ssize_t count, float* distances
) noexcept nogil:
    """The squared distances from one row to `count` rows from `first` on."""
    cdef Py_ssize_t column, other
    cdef const float* numbers
    cdef const int32_t* hot
    cdef float own_number, gap
    cdef int32_t own_hot, own_known, ones
    for other in range(count):
        distances[other] = 0
    for column in range(group.number_count):
        numbers = group.numbers + column * group.count + first
        own_number = group.numbers[column * group.count + row]
        for other in range(count):
            gap = numbers[other] - own_number
            distances[other] += gap * gap
    for column in range(group.hot_count):
        hot = group.hot + column * group.count + first
        own_hot = group.hot[column * group.count + row]
        own_known = own_hot >= 0
        for other in range(count):
            ones = own_known + (hot[other] >= 0)
            distances[other] += <float>(ones & -<int32_t>(hot[other] != own_hot))


cdef inline void offer(
    Nearest nearest, Py_ssize_t row, Py_ssize_t other, float distance
) noexcept nogil:
    cdef float* distances = nearest.distances + row * nearest.count
    cdef Py_ssize_t* rows = nearest.rows + row * nearest.count
    cdef Py_ssize_t place = nearest.count - 1
    if other == row or not distance < distances[place]:
        return
    while place > 0 and distance < distances[place - 1]:
        distances[place], rows[place] = distances[place - 1], rows[place - 1]
        place -= 1
    distances[place], rows[place] = distance, other


cdef inline void offer_tile(
    Nearest nearest, Py_ssize_t row, Py_ssize_t first, Py_ssize_t count, const float* distances
) noexcept nogil:
    cdef Py_ssize_t start = 0, end, other
    cdef int32_t nearer
    cdef float farthest
    while start < count:
        end = min(start + STRETCH, count)
        farthest = nearest.distances[(row + 1) * nearest.count - 1]
        nearer = 0
        for other in range(start, end):
            nearer += distances[other] < farthest
        if nearer:
            for other in range(start, end):
                offer(nearest, row, first + other, distances[other])
        start = end


cdef inline void search(Group group, Nearest nearest) noexcept nogil:
    cdef float[TILE] distances
    cdef Py_ssize_t first = 0, count, row
    while first < group.count:
        count = min(<Py_ssize_t>TILE, group.count - first)
        for row in range(group.count):
            measure(group, row, first, count, distances)
            offer_tile(nearest, row, first, count, distances)
        first += count


cdef avx2_void search_avx2(Group group, Nearest nearest) noexcept nogil:
    search(group, nearest)


cdef avx512_void search_avx512(Group group, Nearest nearest) noexcept nogil:
    search(group, nearest)


cdef class RowGroup:
    cdef const float[:, ::1] numbers
    cdef const int32_t[:, ::1] hot
    cdef Group group

    def __init__(self, inputs):
        self.numbers = np.ascontiguousarray(inputs.numbers.T)
        self.hot = np.ascontiguousarray(inputs.hot.T)
        self.group = Group(
            &self.numbers[0, 0], &self.hot[0, 0],
            self.numbers.shape[1], self.numbers.shape[0], self.hot.shape[0],
        )

    def distances_from(self, Py_ssize_t row):
        result = np.empty(self.group.count, dtype=np.float32)
        cdef float[::1] distances = result
        with nogil:
            measure(self.group, row, 0, self.group.count, &distances[0])
        return result

    def nearest(self, Py_ssize_t count):
        result = np.zeros((self.group.count, count), dtype=np.intp)
        cdef Py_ssize_t[:, ::1] rows = result
        cdef float[:, ::1] distances = np.full(result.shape, INFINITY, dtype=np.float32)
        cdef Nearest nearest = Nearest(&distances[0, 0], &rows[0, 0], count)
        cdef int level = simd_level()
        with nogil:
            if level == SIMD_AVX512:
                search_avx512(self.group, nearest)
            elif level == SIMD_AVX2:
                search_avx2(self.group, nearest)
            else:
                search(self.group, nearest)
        return result
