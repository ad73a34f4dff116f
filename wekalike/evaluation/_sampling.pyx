"""The loops of stratifying and of the weighted bootstrap."""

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


def alias_table(const double[::1] weights, double total):
    cdef Py_ssize_t count = weights.shape[0]
    thresholds_array = np.empty(count)
    aliases_array = np.zeros(count, dtype=np.intp)
    cdef double[::1] thresholds = thresholds_array
    cdef Py_ssize_t[::1] aliases = aliases_array
    # Rows below their fair share in ascending order, then the others in descending order.
    cdef Py_ssize_t[::1] line = np.empty(count, dtype=np.intp)
    cdef Py_ssize_t light_count = 0, donor_place = count, place, row, donor
    with nogil:
        for row in range(count):
            thresholds[row] = count * (weights[row] / total)
            if thresholds[row] < 1:
                line[light_count] = row
                light_count += 1
            else:
                donor_place -= 1
                line[donor_place] = row
        for place in range(count - 1 if light_count else 0):
            if donor_place == count:
                break
            row = line[place]
            donor = line[donor_place]
            aliases[row] = donor
            thresholds[donor] += thresholds[row] - 1
            if thresholds[donor] < 1:
                donor_place += 1
        for row in range(count):
            thresholds[row] += row
    return thresholds_array, aliases_array


cdef inline Py_ssize_t _draw(
    const double[::1] thresholds, const Py_ssize_t[::1] aliases, Generator* generator
) noexcept nogil:
    cdef double point = thresholds.shape[0] * next_double(generator)
    cdef Py_ssize_t row = <Py_ssize_t>point
    return row if point < thresholds[row] else aliases[row]


def draw_rows(
    const double[::1] thresholds, const Py_ssize_t[::1] aliases, Py_ssize_t size, Random random
):
    drawn = np.empty(size, dtype=np.intp)
    cdef Py_ssize_t[::1] rows = drawn
    cdef Generator generator = random.generator
    cdef Py_ssize_t place
    with nogil:
        for place in range(size):
            rows[place] = _draw(thresholds, aliases, &generator)
    random.generator = generator
    return drawn


def count_draws(
    const double[::1] thresholds, const Py_ssize_t[::1] aliases, Py_ssize_t size, Random random
):
    rows_array = np.empty(thresholds.shape[0], dtype=np.intp)
    counts_array = np.zeros(thresholds.shape[0])
    cdef Py_ssize_t[::1] rows = rows_array
    cdef double[::1] counts = counts_array
    cdef Generator generator = random.generator
    cdef Py_ssize_t drawn = 0, row, _draw_number
    cdef double count
    with nogil:
        for _draw_number in range(size):
            counts[_draw(thresholds, aliases, &generator)] += 1
        for row in range(counts.shape[0]):
            count = counts[row]
            rows[drawn], counts[drawn] = row, count
            drawn += count > 0
    random.generator = generator
    return rows_array[:drawn], counts_array[:drawn]
