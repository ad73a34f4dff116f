"""The loops of the naive Bayes classifiers. A table has a row per value and a column per class."""

from libc.math cimport pow
from libc.stdint cimport int32_t

import numpy as np


cdef extern from "_normal.h" nogil:
    double normal_cdf(double z)

cdef double SMALLEST_FACTOR = 1e-75
cdef double BOOST = 1e75
cdef double NEAR_OVERFLOW = 1e290
cdef double EXACT_SHRINK = 2.0 ** -200
cdef double KERNEL_TOLERANCE = 0.01


cdef inline double _mass(double offset, double deviation, double precision) noexcept nogil:
    """The probability of the step, one precision wide, that lies `offset` from a normal's mean."""
    return (
        normal_cdf((offset + precision / 2) / deviation)
        - normal_cdf((offset - precision / 2) / deviation)
    )


def normal_table(
    const double[::1] values, const double[::1] means, const double[::1] deviations,
    double precision,
):
    result = np.empty((values.shape[0], means.shape[0]))
    cdef double[:, ::1] table = result
    cdef Py_ssize_t place, label
    with nogil:
        for place in range(values.shape[0]):
            for label in range(means.shape[0]):
                table[place, label] = _mass(
                    values[place] - means[label], deviations[label], precision
                ) / precision
    return result


cdef struct Mixture:
    const double* centres
    const double* weights
    Py_ssize_t count
    double total
    double deviation
    double precision


cdef double _mixture_density(Mixture mixture, double value, Py_ssize_t above) noexcept nogil:
    """Add kernels upwards from `above`, then downwards, each way until the rest hardly matters."""
    cdef double density = 0, covered = 0, mass
    cdef Py_ssize_t place, direction
    if mixture.count == 0:
        return _mass(value, mixture.precision / 6, mixture.precision)
    for direction in range(1, -2, -2):
        place = above if direction > 0 else above - 1
        while 0 <= place < mixture.count:
            mass = _mass(mixture.centres[place] - value, mixture.deviation, mixture.precision)
            density += mass * mixture.weights[place]
            covered += mixture.weights[place]
            if mass * (mixture.total - covered) < density * KERNEL_TOLERANCE:
                break
            place += direction
    return density / (mixture.total * mixture.precision)


def kernel_densities(
    const double[::1] values, const double[::1] centres, const double[::1] weights,
    double total, double deviation, double precision,
):
    result = np.empty(values.shape[0])
    cdef double[::1] densities = result
    cdef Mixture mixture = Mixture(
        &centres[0], &weights[0], centres.shape[0], total, deviation, precision
    )
    cdef Py_ssize_t place, above = 0
    with nogil:
        for place in range(values.shape[0]):
            while above < mixture.count and centres[above] < values[place]:
                above += 1
            densities[place] = _mixture_density(mixture, values[place], above)
    return result


def multiply_in(
    double[:, ::1] products, const double[:, ::1] table, const Py_ssize_t[::1] entries,
    double power,
):
    cdef Py_ssize_t row, label, classes = products.shape[1]
    cdef double factor, largest, rescale
    with nogil:
        for row in range(products.shape[0]):
            if not 0 <= entries[row] < table.shape[0]:
                continue
            largest = 0
            for label in range(classes):
                factor = table[entries[row], label]
                if power != 1:
                    factor = pow(factor, power)
                products[row, label] *= max(SMALLEST_FACTOR, factor)
                largest = max(largest, products[row, label])
            if 0 < largest < SMALLEST_FACTOR or largest > NEAR_OVERFLOW:
                rescale = BOOST if largest < 1 else EXACT_SHRINK
                for label in range(classes):
                    products[row, label] *= rescale


def word_scores(cells, const double[:, ::1] log_shares):
    cdef const Py_ssize_t[::1] starts = cells.starts
    cdef const int32_t[::1] words = cells.columns
    cdef const double[::1] counts = cells.values
    result = np.zeros((starts.shape[0] - 1, log_shares.shape[1]))
    cdef double[:, ::1] scores = result
    cdef Py_ssize_t row, entry, label
    with nogil:
        for row in range(scores.shape[0]):
            for entry in range(starts[row], starts[row + 1]):
                if counts[entry] != counts[entry]:  # A missing count says nothing.
                    continue
                for label in range(scores.shape[1]):
                    scores[row, label] += counts[entry] * log_shares[words[entry], label]
    return result
