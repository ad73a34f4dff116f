"""Filling a decision table, and predicting its own rows with some of them taken out."""

from libc.string cimport memcpy

from wekalike.native.tolerant cimport about_equal, clearly_greater

import numpy as np


def filled_table(
    const Py_ssize_t[::1] entries, Py_ssize_t size, const double[::1] targets,
    const double[::1] weights, Py_ssize_t classes,
):
    result = np.ones((size, classes)) if classes else np.zeros((size, 2))
    cdef double[:, ::1] table = result
    cdef unsigned char[::1] is_started = np.zeros(size, np.uint8)
    cdef Py_ssize_t row, entry
    with nogil:
        for row in range(entries.shape[0]):
            entry = entries[row]
            if classes and not is_started[entry]:
                table[entry, <Py_ssize_t>targets[row]] = 0
                is_started[entry] = True
            _add(&table[entry, 0], classes, targets[row], weights[row])
    return result


def held_out_outputs(
    double[:, ::1] table, double[::1] priors, const Py_ssize_t[::1] entries,
    const double[::1] targets, const double[::1] weights, Py_ssize_t classes,
    const Py_ssize_t[::1] ends,
):
    result = np.empty((entries.shape[0], max(classes, 1)))
    cdef double[:, ::1] outputs = result
    cdef double[::1] saved = np.empty(table.shape[1])
    cdef Py_ssize_t part, row, start = 0, width = table.shape[1] * sizeof(double)
    with nogil:
        for part in range(ends.shape[0]):
            memcpy(&saved[0], &table[entries[start], 0], width)
            for row in range(start, ends[part]):
                _add(&table[entries[row], 0], classes, targets[row], -weights[row])
                if classes:
                    _add(&priors[0], classes, targets[row], -weights[row])
            for row in range(start, ends[part]):
                _predict(&table[entries[row], 0], &priors[0], classes, &outputs[row, 0])
            for row in range(start, ends[part]):
                _add(&table[entries[row], 0], classes, targets[row], weights[row])
                if classes:
                    _add(&priors[0], classes, targets[row], weights[row])
            if ends.shape[0] == entries.shape[0]:  # Leave-one-out leaves no rounding behind.
                memcpy(&table[entries[start], 0], &saved[0], width)
            start = ends[part]
    return result


cdef inline void _add(
    double* entry, Py_ssize_t classes, double target, double weight
) noexcept nogil:
    if classes:
        entry[<Py_ssize_t>target] += weight
    else:
        entry[0] += target * weight
        entry[1] += weight


cdef inline void _predict(
    const double* entry, const double* priors, Py_ssize_t classes, double* output
) noexcept nogil:
    cdef Py_ssize_t label
    if not classes:
        output[0] = priors[0] if about_equal(entry[1], 0) else entry[0] / entry[1]
        return
    for label in range(classes):
        if clearly_greater(entry[label], 1):
            _normalise(entry, classes, output)
            return
    _normalise(priors, classes, output)
    _normalise(output, classes, output)


cdef inline void _normalise(
    const double* counts, Py_ssize_t classes, double* output
) noexcept nogil:
    cdef Py_ssize_t label
    cdef double total = 0
    for label in range(classes):
        total += counts[label]
    for label in range(classes):
        output[label] = counts[label] / total
