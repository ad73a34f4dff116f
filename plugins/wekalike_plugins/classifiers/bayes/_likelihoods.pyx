"""The loops of the naive Bayes classifiers. A table has a row per value and a column per class."""

from libc.math cimport INFINITY, M_PI, expm1, fabs, pow, sqrt
from libc.stdint cimport int32_t, uint8_t

from wekalike.native.exp cimport java_exp
from wekalike.native.log cimport java_log
from wekalike.native.simd cimport SIMD_PLAIN, simd_level

import numpy as np


cdef extern from "_normal.h" nogil:
    void normal_cdfs_at(int level, double* values, Py_ssize_t count, double deviation)

cdef enum:
    RUN = 128  # values of one attribute whose densities are found together

cdef double SMALLEST_FACTOR = 1e-75
cdef double BOOST = 1e75
cdef double NEAR_OVERFLOW = 1e290
cdef double NEAR_UNDERFLOW = 1e-280
cdef double EXACT_SHRINK = 2.0 ** -200
cdef double KERNEL_TOLERANCE = 0.01
cdef double ROOT_TWO_PI = sqrt(2 * M_PI)
cdef double LEAST_UPPER_MASS = 1e-12  # Less is lost in the difference of two numbers near 1.
cdef double NARROWEST_STEP = 1e-8  # in deviations; the same holds for a narrower one anywhere

# With the best factor of a value outside these, the floor would hide how the classes differ, or a
# product could overflow.
cdef double LEAST_BEST_FACTOR = 1e-66
cdef double GREATEST_BEST_FACTOR = 1e15


cdef inline double _between(double offset, double deviation, double precision) noexcept nogil:
    cdef double[2] ends = [offset + precision / 2, offset - precision / 2]
    normal_cdfs_at(SIMD_PLAIN, ends, 2, deviation)  # No plain vector has more than two lanes.
    return ends[0] - ends[1]


cdef inline double _mass(double offset, double deviation, double precision) noexcept nogil:
    """The probability of the step, one precision wide, that lies `offset` from a normal's mean."""
    cdef double mass, distance
    if precision < NARROWEST_STEP * deviation:
        distance = offset / deviation
        return java_exp(-distance * distance / 2) / ROOT_TWO_PI * precision / deviation
    mass = _between(offset, deviation, precision)
    if offset > 0 and mass < LEAST_UPPER_MASS:
        return _between(-offset, deviation, precision)
    return mass


cdef double _log_far_mass(double offset, double deviation, double precision) noexcept nogil:
    """The logarithm of a `_mass` that underflows, from the first term of the tail's series."""
    cdef double width = precision / deviation
    cdef double near = max(fabs(offset) / deviation - width / 2, 1)
    return -near * near / 2 + java_log(-expm1(-(near + width / 2) * width) / (near * ROOT_TWO_PI))


cdef struct Mixture:
    # The density of one attribute in one class.
    const double* centres  # ascending
    const double* weights  # NULL for one normal distribution
    Py_ssize_t count  # of centres
    double total  # weight of the class's known values
    double deviation  # of each kernel
    double precision  # the step of the attribute's grid


cdef Py_ssize_t _first_from(const Mixture* mixture, double value) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = mixture.count
    while low < high:
        middle = (low + high) // 2
        if mixture.centres[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


cdef double _density(const Mixture* mixture, double value) noexcept nogil:
    """Add kernels upwards from the value, then downwards, each way while the rest matters."""
    cdef double density = 0, covered = 0, mass
    cdef Py_ssize_t place, direction, above
    if not mixture.weights:
        mass = _mass(value - mixture.centres[0], mixture.deviation, mixture.precision)
        return mass / mixture.precision
    if mixture.count == 0:
        return _mass(value, mixture.deviation, mixture.precision)
    above = _first_from(mixture, value)
    for direction in range(1, -2, -2):
        place = above if direction > 0 else above - 1
        while 0 <= place < mixture.count:
            mass = _mass(mixture.centres[place] - value, mixture.deviation, mixture.precision)
            density += mass * mixture.weights[place]
            covered += mixture.weights[place]
            if mass == 0 or mass * (mixture.total - covered) < density * KERNEL_TOLERANCE:
                break
            place += direction
    return density / (mixture.total * mixture.precision)


cdef void _densities(
    const Mixture* mixture, const double* values, Py_ssize_t count, double* results,
    Py_ssize_t stride, int level,
) noexcept nogil:
    """`_density` of up to RUN values, with the usual case of one normal in vector lanes."""
    cdef double ends[2 * RUN]
    cdef double masses[RUN]
    cdef double precision = mixture.precision, offset
    cdef Py_ssize_t entry
    if mixture.weights or precision < NARROWEST_STEP * mixture.deviation:
        for entry in range(count):
            results[entry * stride] = _density(mixture, values[entry])
        return
    for entry in range(count):
        offset = values[entry] - mixture.centres[0]
        ends[2 * entry], ends[2 * entry + 1] = offset + precision / 2, offset - precision / 2
    for entry in range(2 * count, min(2 * count + 8, 2 * RUN)):
        ends[entry] = 0
    normal_cdfs_at(level, ends, 2 * count, mixture.deviation)
    for entry in range(count):
        masses[entry] = ends[2 * entry] - ends[2 * entry + 1]
        results[entry * stride] = masses[entry] / precision
    for entry in range(count):
        if masses[entry] < LEAST_UPPER_MASS:
            results[entry * stride] = _density(mixture, values[entry])


cdef double _log_mass(const Mixture* mixture, double value, double density) noexcept nogil:
    """Where the density underflows, the kernel on one side or the other stands for all."""
    cdef double term, largest = -INFINITY
    cdef Py_ssize_t place, above = _first_from(mixture, value)
    if min(density, density * mixture.precision) > NEAR_UNDERFLOW:
        return java_log(density * mixture.precision)
    for place in range(max(above - 1, 0), min(above + 1, mixture.count)):
        term = _log_far_mass(mixture.centres[place] - value, mixture.deviation, mixture.precision)
        if mixture.weights:
            term += java_log(mixture.weights[place] / mixture.total)
        largest = max(largest, term)
    return largest


cdef inline void _raise(double* row, Py_ssize_t classes, double power) noexcept nogil:
    cdef Py_ssize_t label
    for label in range(classes):
        row[label] = max(SMALLEST_FACTOR, row[label] if power == 1 else pow(row[label], power))


cdef class Densities:
    cdef const double[::1] precisions, centres, weights
    cdef const double[:, ::1] totals, deviations
    cdef const Py_ssize_t[::1] starts
    cdef Py_ssize_t classes
    cdef bint has_kernels

    def __init__(self, precisions, totals, deviations, centres, starts=None, weights=None):
        self.precisions, self.totals, self.deviations = precisions, totals, deviations
        self.centres, self.starts, self.weights = centres, starts, weights
        self.classes, self.has_kernels = self.totals.shape[1], starts is not None

    def factors(
        self, const Py_ssize_t[::1] places, const double[::1] values, const double[::1] powers,
        const uint8_t[::1] has_rows,
    ):
        result = np.empty((values.shape[0], self.classes))
        cdef double[:, ::1] table = result
        cdef Py_ssize_t entry, place, end, first = 0
        cdef int level = simd_level()
        cdef bint needs_pooling
        with nogil:
            while first < values.shape[0]:
                place, end = places[first], first + 1
                while end < min(first + RUN, values.shape[0]) and places[end] == place:
                    end += 1
                needs_pooling = self._fill(
                    &table[first, 0], place, &values[first], end - first, level
                )
                for entry in range(first, end):
                    self._keep_in_range(&table[entry, 0], place, values[entry], powers[entry])
                    if needs_pooling:
                        self._pool(&table[entry, 0], place, &has_rows[0])
                    _raise(&table[entry, 0], self.classes, powers[entry])
                first = end
        return result

    cdef Mixture _mixture(self, Py_ssize_t place, Py_ssize_t label) noexcept nogil:
        cdef Py_ssize_t cell = place * self.classes + label
        cdef Mixture mixture = Mixture(
            NULL, NULL, 1, self.totals[place, label], self.deviations[place, label],
            self.precisions[place],
        )
        if self.has_kernels:
            mixture.count = self.starts[cell + 1] - self.starts[cell]
            cell = self.starts[cell]
            mixture.weights = &self.weights[cell]
        mixture.centres = &self.centres[cell]
        return mixture

    cdef bint _fill(
        self, double* rows, Py_ssize_t place, const double* values, Py_ssize_t count, int level
    ) noexcept nogil:
        """Write the values' densities, and return whether some class has no values."""
        cdef Py_ssize_t label
        cdef Mixture mixture
        cdef bint lacks_values = False
        for label in range(self.classes):
            mixture = self._mixture(place, label)
            lacks_values |= mixture.total == 0
            _densities(&mixture, values, count, rows + label, self.classes, level)
        return lacks_values

    cdef inline void _keep_in_range(
        self, double* row, Py_ssize_t place, double value, double power
    ) noexcept nogil:
        cdef const double* totals = &self.totals[place, 0]
        cdef Py_ssize_t label
        cdef double best = 0
        for label in range(self.classes):
            if totals[label] > 0:
                best = max(best, row[label])
        if power != 1:
            best = pow(best, power)
        if not LEAST_BEST_FACTOR <= best <= GREATEST_BEST_FACTOR:
            self._divide_by_best(row, place, value)

    cdef void _divide_by_best(self, double* row, Py_ssize_t place, double value) noexcept nogil:
        cdef Py_ssize_t label
        cdef Mixture mixture
        cdef double best = -INFINITY
        for label in range(self.classes):
            mixture = self._mixture(place, label)
            row[label] = _log_mass(&mixture, value, row[label]) if mixture.total > 0 else -INFINITY
            best = max(best, row[label])
        for label in range(self.classes):
            row[label] = 1 if row[label] == best else java_exp(row[label] - best)

    cdef void _pool(self, double* row, Py_ssize_t place, const uint8_t* has_rows) noexcept nogil:
        """A class without values takes the density of all rows, and not WEKA's spike at 0.

        A class without any rows takes the lesser of the two, and so stays as unlikely as in WEKA.
        """
        cdef Py_ssize_t label
        cdef double pooled = 0, total = 0
        for label in range(self.classes):
            pooled += self.totals[place, label] * row[label]
            total += self.totals[place, label]
        for label in range(self.classes):
            if total > 0 and self.totals[place, label] == 0:
                row[label] = pooled / total if has_rows[label] else min(pooled / total, row[label])


def raised(double[:, ::1] table, const double[::1] powers):
    cdef Py_ssize_t entry
    for entry in range(table.shape[0]):
        _raise(&table[entry, 0], table.shape[1], powers[entry])
    return np.asarray(table)


cdef inline void _multiply(double* products, const double* factors, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t label
    cdef double rescale, largest = 0
    for label in range(size):
        products[label] *= factors[label]
        largest = max(largest, products[label])
    if 0 < largest < SMALLEST_FACTOR or largest > NEAR_OVERFLOW:
        rescale = BOOST if largest < 1 else EXACT_SHRINK
        for label in range(size):
            products[label] *= rescale


def multiply_in(
    double[:, ::1] products, const double[:, ::1] table, const Py_ssize_t[:, ::1] entries
):
    cdef Py_ssize_t feature, row, entry
    with nogil:
        for feature in range(entries.shape[0]):
            for row in range(products.shape[0]):
                entry = entries[feature, row]
                if 0 <= entry < table.shape[0]:
                    _multiply(&products[row, 0], &table[entry, 0], products.shape[1])


def word_scores(
    const Py_ssize_t[::1] starts, const int32_t[::1] words, const double[::1] counts,
    const double[:, ::1] log_shares,
):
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
