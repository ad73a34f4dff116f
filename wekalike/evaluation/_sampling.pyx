"""The loops of stratifying and of the weighted bootstrap."""

cimport cython
from libc.stdint cimport int32_t, uint64_t

from wekalike.java.random cimport Random
from wekalike.native.random cimport Generator, next_double

import numpy as np


def gather_by_class(const Py_ssize_t[::1] row_classes):
    order = np.arange(row_classes.shape[0], dtype=np.intp)
    cdef Py_ssize_t[::1] rows = order
    cdef Py_ssize_t[::1] classes = np.array(row_classes)
    cdef Py_ssize_t count = rows.shape[0], group_end = 0, group_class, place
    with nogil:
        while group_end < count:
            group_class = classes[group_end]
            group_end += 1
            for place in range(group_end, count):
                if classes[place] == group_class:
                    rows[place], rows[group_end] = rows[group_end], rows[place]
                    classes[place], classes[group_end] = classes[group_end], classes[place]
                    group_end += 1
    return order


@cython.final
cdef class AliasTable:
    cdef double[::1] thresholds  # each offset by its row's number
    cdef Py_ssize_t[::1] aliases
    cdef Py_ssize_t count
    cdef Py_ssize_t plain_from  # These rows never yield to an alias; with equal weights, most.

    def __init__(self, const double[::1] weights, double total):
        self.count = weights.shape[0]
        self.thresholds = np.empty(self.count)
        self.aliases = np.zeros(self.count, dtype=np.intp)
        cdef Py_ssize_t[::1] line = np.empty(self.count, dtype=np.intp)
        cdef Py_ssize_t row
        with nogil:
            for row in range(self.count):
                self.thresholds[row] = self.count * (weights[row] / total)
            self._pair_up(&line[0])
            for row in range(self.count):
                self.thresholds[row] += row
                if self.thresholds[row] < row + 1:
                    self.plain_from = row + 1

    cdef void _pair_up(self, Py_ssize_t* line) noexcept nogil:
        cdef Py_ssize_t light_count = 0, donor_place = self.count, place, row, donor
        # Rows below their fair share in ascending order, then the others in descending order.
        for row in range(self.count):
            if self.thresholds[row] < 1:
                line[light_count] = row
                light_count += 1
            else:
                donor_place -= 1
                line[donor_place] = row
        for place in range(self.count - 1 if light_count else 0):
            if donor_place == self.count:
                break
            row, donor = line[place], line[donor_place]
            self.aliases[row] = donor
            self.thresholds[donor] += self.thresholds[row] - 1
            if self.thresholds[donor] < 1:
                donor_place += 1

    cdef inline Py_ssize_t _draw(self, Generator* generator) noexcept nogil:
        cdef double point = self.count * next_double(generator)
        cdef Py_ssize_t row = <Py_ssize_t>point
        if row >= self.plain_from or point < self.thresholds[row]:
            return row
        return self.aliases[row]

    def draw_rows(self, Py_ssize_t size, Random random):
        drawn = np.empty(size, dtype=np.intp)
        cdef Py_ssize_t[::1] rows = drawn
        cdef Generator generator = random.generator
        cdef Py_ssize_t place
        with nogil:
            for place in range(size):
                rows[place] = self._draw(&generator)
        random.generator = generator
        return drawn

    def count_draws(self, Py_ssize_t size, list randoms):
        cdef Py_ssize_t bags = len(randoms), room = bags * size + 1, bag, end = 0
        rows_array, counts_array = np.empty(room, dtype=np.intp), np.empty(room)
        starts_array = np.zeros(bags + 1, dtype=np.intp)
        cdef Py_ssize_t[::1] rows = rows_array, starts = starts_array
        cdef double[::1] counts = counts_array
        cdef int32_t[::1] tallies = np.zeros(self.count, dtype=np.int32)
        cdef uint64_t[::1] states = np.empty(bags, dtype=np.uint64)
        cdef Generator* generators = <Generator*>&states[0]
        for bag in range(bags):
            generators[bag] = (<Random?>randoms[bag]).generator
        with nogil:
            for bag in range(bags):
                end += self._count(size, &generators[bag], &tallies[0], &rows[end], &counts[end])
                starts[bag + 1] = end
        for bag in range(bags):
            (<Random>randoms[bag]).generator = generators[bag]
        return rows_array[:end], counts_array[:end], starts_array

    cdef Py_ssize_t _count(
        self, Py_ssize_t size, Generator* source, int32_t* tallies, Py_ssize_t* rows, double* counts
    ) noexcept nogil:
        """List one bag, and return its length. `tallies` come and go as zeros."""
        cdef Generator generator = source[0]
        cdef Py_ssize_t listed = 0, row, _draw_number
        for _draw_number in range(size):
            tallies[self._draw(&generator)] += 1
        source[0] = generator
        for row in range(self.count):
            rows[listed], counts[listed] = row, tallies[row]
            listed += tallies[row] > 0
            tallies[row] = 0
        return listed
