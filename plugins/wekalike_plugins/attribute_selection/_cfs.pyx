"""The sums of correlation-based feature selection, each in WEKA's order."""

from libc.math cimport fabs, sqrt

import numpy as np


def add_cross_products(const double[:, :] left, const double[:, ::1] right, double[:, ::1] sums):
    cdef Py_ssize_t row, own, other
    cdef double factor
    with nogil:
        for row in range(left.shape[0]):
            for own in range(left.shape[1]):
                factor = left[row, own]
                for other in range(right.shape[1]):
                    sums[own, other] += factor * right[row, other]


def add_rows_by_label(
    const Py_ssize_t[:, :] labels, const double[:, ::1] numbers, double[:, ::1] sums
):
    cdef Py_ssize_t row, place, label, column
    with nogil:
        for row in range(labels.shape[0]):
            for place in range(labels.shape[1]):
                label = labels[row, place]
                for column in range(numbers.shape[1]):
                    sums[label, column] += numbers[row, column]


def neighbour_merits(
    const Py_ssize_t[::1] members,
    const float[:, ::1] member_correlations,
    const Py_ssize_t[::1] changes,
    const float[::1] class_correlations,
    const double[::1] scales,
):
    result = np.zeros(changes.shape[0])
    cdef double[::1] merits = result
    # The neighbour's attributes, and the row of correlations of each; the added one has none.
    cdef Py_ssize_t[::1] columns = np.empty(members.shape[0] + 1, dtype=np.intp)
    cdef Py_ssize_t[::1] rows = np.empty(members.shape[0] + 1, dtype=np.intp)
    cdef Py_ssize_t number, size, later, earlier, column
    cdef double relevance, redundancy, scale, correlation
    with nogil:
        for number in range(changes.shape[0]):
            size = list_neighbour(members, changes[number], &columns[0], &rows[0])
            relevance = redundancy = 0
            for later in range(size):
                column = columns[later]
                scale = scales[column]
                relevance += scale * class_correlations[column]
                redundancy += scale * scale
                for earlier in range(later):
                    if rows[later] >= 0:
                        correlation = member_correlations[rows[later], columns[earlier]]
                    else:
                        correlation = member_correlations[rows[earlier], column]
                    redundancy += 2 * scale * scales[columns[earlier]] * correlation
            if redundancy != 0:
                merits[number] = fabs(relevance / sqrt(fabs(redundancy)))
    return result


cdef Py_ssize_t list_neighbour(
    const Py_ssize_t[::1] members, Py_ssize_t change, Py_ssize_t* columns, Py_ssize_t* rows
) noexcept nogil:
    cdef Py_ssize_t row, size = 0
    cdef bint pending = change >= 0
    for row in range(members.shape[0]):
        if pending and change <= members[row]:
            pending = False
            if change == members[row]:
                continue
            columns[size], rows[size] = change, -1
            size += 1
        columns[size], rows[size] = members[row], row
        size += 1
    if pending:
        columns[size], rows[size] = change, -1
        size += 1
    return size
