"""Scoring a leaf's two ways to predict on each row, before it learns that row.

Only naive Bayes' likeliest class is needed, so it is found from logarithms that each row changes
for its own class alone.
"""

from libc.math cimport INFINITY, M_PI, M_SQRT1_2, erfc, fabs, log, rint, sqrt

import numpy as np

cdef double LEAST_LOG = log(1e-77)  # naive Bayes' floor on a density, times the usual step
cdef double NARROW = 0.25  # in deviations: a step whose mass a series gives to four digits


cdef struct Normal:
    double mean
    double width  # of a step of the grid, in deviations
    double peak  # the logarithm of the mass of a narrow step at the mean


def majority_hits(double[::1] tally, const Py_ssize_t[::1] places, const double[::1] weights):
    cdef Py_ssize_t row, place, best = np.argmax(tally)
    cdef double hits = 0
    for row in range(places.shape[0]):
        place = places[row]
        if place == best and tally[best] >= 0:
            hits += weights[row]
        tally[place] = (1 if tally[place] < 0 else tally[place]) + weights[row]
        if tally[place] > tally[best] or (tally[place] == tally[best] and place < best):
            best = place
    return hits


def bayes_hits(
    double[::1] class_counts, const Py_ssize_t[::1] starts, double[:, ::1] label_counts,
    double[:, ::1] label_totals, const double[::1] precisions, const double[:, ::1] shifts,
    double[:, :, ::1] moments, const double[:, ::1] labels, const double[:, ::1] numbers,
    const Py_ssize_t[::1] targets, const double[::1] weights,
):
    cdef Py_ssize_t row, column, label, best, target, slot, classes = class_counts.shape[0]
    cdef double[::1] log_priors = np.log(class_counts), scores = np.empty(classes)
    cdef double[:, ::1] log_counts = np.log(label_counts), log_totals = np.log(label_totals)
    cdef double[:, :, ::1] memory = np.empty((numbers.shape[1], classes, 3))
    cdef Normal* normals = <Normal*>&memory[0, 0, 0]
    cdef Normal* own
    cdef double* sums
    cdef double step, weight, hits = 0
    with nogil:
        for column in range(numbers.shape[1]):
            for label in range(classes):
                normals[column * classes + label] = _normal(
                    &moments[column, label, 0], shifts[column, label], precisions[column]
                )
        for row in range(targets.shape[0]):
            target, weight = targets[row], weights[row]
            for label in range(classes):
                scores[label] = log_priors[label]
            class_counts[target] += weight
            log_priors[target] = log(class_counts[target])
            for column in range(labels.shape[1]):
                if labels[row, column] != labels[row, column]:
                    continue
                slot = starts[column] + <Py_ssize_t>labels[row, column]
                for label in range(classes):
                    scores[label] += log_counts[slot, label] - log_totals[column, label]
                label_counts[slot, target] += weight
                label_totals[column, target] += weight
                log_counts[slot, target] = log(label_counts[slot, target])
                log_totals[column, target] = log(label_totals[column, target])
            for column in range(numbers.shape[1]):
                step = rint(numbers[row, column] / precisions[column]) * precisions[column]
                if step != step:
                    continue
                own, sums = normals + column * classes, &moments[column, target, 0]
                for label in range(classes):
                    scores[label] += _log_mass(own + label, step, precisions[column])
                step -= shifts[column, target]
                sums[0] += weight
                sums[1] += step * weight
                sums[2] += step * step * weight
                own[target] = _normal(sums, shifts[column, target], precisions[column])
            best = 0
            for label in range(classes):
                if scores[label] > scores[best]:
                    best = label
            hits += weight if best == target else 0
    return hits


cdef inline Normal _normal(const double* sums, double shift, double precision) noexcept nogil:
    cdef double mean = 0, deviation = precision / 6
    if sums[0] > 0:
        mean = sums[1] / sums[0]
        deviation = max(deviation, sqrt(fabs(sums[2] - mean * sums[1]) / sums[0]))
        mean += shift
    return Normal(mean, precision / deviation, log(precision / deviation / sqrt(2 * M_PI)))


cdef inline double _log_mass(const Normal* normal, double step, double precision) noexcept nogil:
    cdef double width = normal.width, distance = fabs(step - normal.mean) * width / precision
    cdef double square = distance * distance, result = -INFINITY
    if width <= NARROW:
        result = normal.peak - square / 2 + (square - 1) * width * width / 24
    elif distance < 25:
        result = erfc((distance - width / 2) * M_SQRT1_2) - erfc((distance + width / 2) * M_SQRT1_2)
        result = log(result / 2)
    return max(result, LEAST_LOG)
