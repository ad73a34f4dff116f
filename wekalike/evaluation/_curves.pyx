"""The loops over a threshold curve. An experiment needs one curve for each class of each fold."""

from libc.math cimport NAN

import numpy as np

cdef double CLOSING_STEP = 1e-5


def curve_points(
    const double[:] scores,
    const unsigned char[:] positive,
    const double[:] weights,
    const Py_ssize_t[:] order,
):
    """The five arrays of a `Curve`, as rows. `order` sorts the scores, of which there are some."""
    cdef Py_ssize_t rows = scores.shape[0]
    table = np.empty((5, rows + 1))
    cdef double[:, ::1] points = table
    # Each of these holds the weight of the negative rows, and then that of the positive ones.
    cdef double[2] everything = [0, 0]
    cdef double[2] above
    cdef double[2] below = [0, 0]
    cdef double[2] tied = [0, 0]
    cdef Py_ssize_t place, row, side, count = 0
    with nogil:
        for row in range(rows):
            everything[positive[row] != 0] += weights[row]
        above[0], above[1] = everything[0], everything[1]
        for place in range(rows):
            row = order[place]
            if place == 0 or scores[row] > scores[order[place - 1]]:
                for side in range(2):
                    above[side] -= tied[side]
                    below[side] += tied[side]
                    tied[side] = 0
                set_point(points, count, scores[row], above, below)
                count += 1
            tied[positive[row] != 0] += weights[row]
        if below[0] != everything[0] or below[1] != everything[1]:
            above[0] = above[1] = 0
            set_point(points, count, scores[order[rows - 1]] + CLOSING_STEP, above, everything)
            count += 1
    return table[:, :count]


def roc_area(const double[:] hits, const double[:] alarms):
    cdef Py_ssize_t point, last = hits.shape[0] - 1
    cdef double area = 0, passed = 0, positive_drop, negative_drop
    for point in range(last + 1):
        positive_drop = hits[point] - (hits[point + 1] if point < last else 0)
        negative_drop = alarms[point] - (alarms[point + 1] if point < last else 0)
        area += positive_drop * (passed + negative_drop / 2)
        passed += negative_drop
    return area / (alarms[0] * hits[0])


def prc_area(const double[:] hits, const double[:] misses, const double[:] alarms):
    cdef Py_ssize_t point
    cdef double area = 0, recall, next_recall
    for point in range(hits.shape[0] - 2, -1, -1):
        recall = hits[point] / (hits[point] + misses[point])
        next_recall = hits[point + 1] / (hits[point + 1] + misses[point + 1])
        area += hits[point] / (hits[point] + alarms[point]) * (recall - next_recall)
    return area or NAN


cdef inline void set_point(
    double[:, ::1] points, Py_ssize_t place, double threshold, double* above, double* below
) noexcept nogil:
    points[0, place] = threshold
    points[1, place] = above[1]
    points[2, place] = below[1]
    points[3, place] = above[0]
    points[4, place] = below[0]
