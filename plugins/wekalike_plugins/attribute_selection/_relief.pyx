"""ReliefF's nearest neighbours and its sums of differences."""

cimport cython
from libc.math cimport INFINITY, fabs, isnan
from libc.stdint cimport int32_t

from wekalike.native.simd cimport SIMD_PLAIN, avx2_void, simd_level
from wekalike.native.sort cimport weka_sort

import numpy as np


cdef inline double from_far_end(double value) noexcept nogil:
    """The difference between a scaled number and a missing one."""
    return 1 if isnan(value) else (1 - value if value < 0.5 else value)


cdef inline double known_difference(double own, double other, double if_missing) noexcept nogil:
    """Scaled numbers are at most 1 apart and labels at least, so one rule serves both."""
    cdef double gap = fabs(own - other)
    gap = 1 if gap > 1 else gap
    return gap if gap == gap else if_missing


cdef inline double difference(double own, double other, double missing_label) noexcept nogil:
    """`missing_label` is the difference from a missing label; it is NaN for numbers."""
    if not isnan(missing_label):
        return known_difference(own, other, missing_label)
    return from_far_end(other) if isnan(own) else known_difference(own, other, from_far_end(own))


cdef inline void add_differences(
    double own, const double* others, double if_missing, double* distances, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(count):
        distances[row] += known_difference(own, others[row], if_missing)


cdef avx2_void add_differences_avx2(
    double own, const double* others, double if_missing, double* distances, Py_ssize_t count
) noexcept nogil:
    add_differences(own, others, if_missing, distances, count)


@cython.final
cdef class ScaledColumns:
    cdef const Py_ssize_t[::1] starts
    cdef const int32_t[::1] rows
    cdef const double[::1] values, unlisted, missing_labels
    cdef Py_ssize_t count, class_column
    cdef bint uses_avx2

    def __init__(self, starts, rows, values, unlisted, missing_labels, count, class_column):
        self.starts, self.rows, self.values = starts, rows, values
        self.unlisted, self.missing_labels = unlisted, missing_labels
        self.count, self.class_column = count, class_column
        self.uses_avx2 = simd_level() != SIMD_PLAIN

    def nearest(
        self,
        const Py_ssize_t[::1] samples,
        const double[:, ::1] sample_cells,
        const Py_ssize_t[::1] groups,
        Py_ssize_t group_count,
        Py_ssize_t slots,
        bint sorts,
    ):
        found = np.full((samples.shape[0], group_count, slots), -1, dtype=np.intp)
        cdef Py_ssize_t[:, :, ::1] neighbours = found
        cdef double[::1] distances = np.empty(self.count), spare = np.empty(self.count)
        cdef double[:, ::1] held = np.empty((group_count, slots))
        cdef double[::1] limits = np.empty(group_count)
        cdef Py_ssize_t[::1] filled = np.empty(group_count, dtype=np.intp)
        cdef Py_ssize_t[::1] farthest = np.empty(group_count, dtype=np.intp)
        cdef Py_ssize_t number, row, group, slot
        with nogil:
            for number in range(samples.shape[0]):
                self.measure(&sample_cells[number, 0], &distances[0], &spare[0])
                filled[:] = 0
                limits[:] = INFINITY
                for row in range(self.count):
                    group = groups[row]
                    if group < 0 or distances[row] >= limits[group] or row == samples[number]:
                        continue
                    slot = filled[group] if filled[group] < slots else farthest[group]
                    neighbours[number, group, slot], held[group, slot] = row, distances[row]
                    filled[group] += filled[group] < slots
                    if filled[group] == slots:
                        farthest[group] = first_largest(&held[group, 0], slots)
                        limits[group] = held[group, farthest[group]]
                for group in range(group_count if sorts else 0):
                    weka_sort(&held[group, 0], &neighbours[number, group, 0], filled[group])
        return found

    def differences(self, Py_ssize_t column, const Py_ssize_t[:, ::1] pairs):
        result = np.empty(pairs.shape[1])
        cdef double[::1] gaps = result, spare = np.empty(self.count)
        cdef const double* cells = self.whole_column(column, &spare[0])
        cdef Py_ssize_t pair
        for pair in range(pairs.shape[1]):
            gaps[pair] = difference(
                cells[pairs[0, pair]], cells[pairs[1, pair]], self.missing_labels[column]
            )
        return result

    def add_scores(
        self, double[::1] scores, const Py_ssize_t[:, ::1] pairs, const double[:, ::1] factors
    ):
        cdef double[::1] spare = np.empty(self.count)
        cdef const double* cells
        cdef Py_ssize_t column, pair
        cdef double gap, score
        with nogil:
            for column in range(scores.shape[0]):
                cells, score = self.whole_column(column, &spare[0]), scores[column]
                for pair in range(pairs.shape[1]):
                    gap = difference(
                        cells[pairs[0, pair]], cells[pairs[1, pair]], self.missing_labels[column]
                    )
                    score += gap * factors[0, pair] / factors[1, pair] * factors[2, pair]
                scores[column] = score

    cdef const double* whole_column(self, Py_ssize_t column, double* spare) noexcept nogil:
        cdef Py_ssize_t start = self.starts[column], end = self.starts[column + 1], place
        if end - start == self.count:
            return &self.values[start]
        for place in range(self.count):
            spare[place] = self.unlisted[column]
        for place in range(start, end):
            spare[self.rows[place]] = self.values[place]
        return spare

    cdef void measure(self, const double* sample, double* distances, double* spare) noexcept nogil:
        """The distance from the sample to every row, added up attribute by attribute."""
        cdef Py_ssize_t column, place, start, end
        cdef double own, missing_label, if_missing
        cdef const double* others
        for place in range(self.count):
            distances[place] = 0
        for column in range(self.unlisted.shape[0]):
            if column == self.class_column:
                continue
            start, end = self.starts[column], self.starts[column + 1]
            own, missing_label = sample[column], self.missing_labels[column]
            if_missing = from_far_end(own) if isnan(missing_label) else missing_label
            if end - start < self.count and own == self.unlisted[column]:
                for place in range(start, end):
                    distances[self.rows[place]] += known_difference(
                        own, self.values[place], if_missing
                    )
                continue
            others = self.whole_column(column, spare)
            if isnan(own) and isnan(missing_label):
                for place in range(self.count):
                    distances[place] += from_far_end(others[place])
            elif self.uses_avx2:
                add_differences_avx2(own, others, if_missing, distances, self.count)
            else:
                add_differences(own, others, if_missing, distances, self.count)


cdef inline Py_ssize_t first_largest(const double* values, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place, largest = 0
    for place in range(1, count):
        if values[place] > values[largest]:
            largest = place
    return largest
