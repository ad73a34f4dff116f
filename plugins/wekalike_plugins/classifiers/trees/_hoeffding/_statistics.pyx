"""What a leaf knows of its own rows, and the merits of the splits that this suggests.

Feature f has the rows of `counts` from starts[f] to starts[f + 1], one for each label and with a
column for each class. If it has none it is numeric, and has a `Moments` for each class.
"""

cimport cython
from libc.math cimport INFINITY, M_SQRT1_2, NAN, erf, erfc, fabs, sqrt

from wekalike.native.exp cimport java_exp
from wekalike_plugins.common.entropy cimport entropy

import numpy as np

cdef enum:
    BINS = 11  # The cuts part a number's range into so many.

cdef double LEAST_VARIANCE = 1e-12
cdef double LOG_TWO_PI = 1.8378770664093453


cdef struct Moments:
    double weight, total, squares  # of the values less the feature's origin
    double least, greatest  # crossed until there is a value


def blank_moments(features, classes):
    return np.tile([0, 0, 0, INFINITY, -INFINITY], (features, classes, 1))


@cython.final
cdef class Observer:
    cdef const Py_ssize_t[::1] starts
    cdef const double[::1] origins, units
    cdef double[:, ::1] counts, sides
    cdef double[:, :, ::1] moments
    cdef Py_ssize_t classes
    # Of the split being tried:
    cdef const Py_ssize_t[::1] order  # of the classes in a sum
    cdef double[::1] ordered
    cdef double entropy_before, least_share
    cdef bint uses_gini

    def __init__(self, starts, origins, units, counts, moments):
        self.starts, self.origins, self.units = starts, origins, units
        self.counts, self.moments, self.classes = counts, moments, counts.shape[1]
        self.sides, self.ordered = np.empty((2, self.classes)), np.empty(self.classes)

    def observe(
        self, const double[:, ::1] x, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] labels,
        const double[::1] weights,
    ):
        cdef Py_ssize_t place, feature
        cdef double value, weight
        cdef double* count
        cdef Moments* own
        with nogil:
            for place in range(rows.shape[0]):
                weight = weights[place]
                for feature in range(x.shape[1]):
                    value = x[rows[place], feature]
                    if value != value:
                        continue
                    if self.starts[feature + 1] > self.starts[feature]:
                        count = &self.counts[self.starts[feature] + <int>value, labels[place]]
                        count[0] = (count[0] or 1) + weight
                        continue
                    own = <Moments*>&self.moments[feature, labels[place], 0]
                    own.least, own.greatest = min(own.least, value), max(own.greatest, value)
                    value -= self.origins[feature]
                    own.weight += weight
                    own.total += value * weight
                    own.squares += value * value * weight

    def candidates(
        self, const double[::1] tally, const Py_ssize_t[::1] order, bint uses_gini,
        double least_share,
    ):
        merits, cuts = np.full((2, self.origins.shape[0]), NAN)
        cdef double[::1] merit = merits, cut = cuts
        cdef Py_ssize_t feature, labels
        self.order, self.uses_gini, self.least_share = order, uses_gini, least_share
        self.entropy_before = entropy(&tally[0], tally.shape[0])
        with nogil:
            for feature in range(merit.shape[0]):
                labels = self.starts[feature + 1] - self.starts[feature]
                if labels:
                    merit[feature] = self._merit(&self.counts[self.starts[feature], 0], labels)
                else:
                    self._try_cuts(feature, &merit[feature], &cut[feature])
        unsplit = 1 - _gini(&tally[0], tally.shape[0], _sum(&tally[0], tally.shape[0]))
        return unsplit if uses_gini else -INFINITY, merits, cuts

    def sides_at(self, Py_ssize_t feature, double cut):
        self._fill_sides(feature, cut)
        ends = np.asarray(self.moments[feature, :, 3:]).T
        return np.array(self.sides), np.array([ends[0] <= cut, cut <= ends[1]])

    cdef void _try_cuts(self, Py_ssize_t feature, double* merit, double* best) noexcept nogil:
        cdef const Moments* moments = <Moments*>&self.moments[feature, 0, 0]
        cdef double cut, own, low = INFINITY, high = -INFINITY
        cdef Py_ssize_t label, step
        for label in range(self.classes):
            low, high = min(low, moments[label].least), max(high, moments[label].greatest)
        for step in range(1, BINS):
            cut = low + (high - low) / <double>BINS * step
            if low < cut < high:
                self._fill_sides(feature, cut)
                own = self._merit(&self.sides[0, 0], 2)
                if not own <= merit[0]:
                    merit[0], best[0] = own, cut

    cdef void _fill_sides(self, Py_ssize_t feature, double cut) noexcept nogil:
        """Each class is taken to be normal between its least and its greatest value."""
        cdef const Moments* own
        cdef double left, mean, variance, offset, at_cut, unit = self.units[feature]
        cdef Py_ssize_t label
        for label in range(self.classes):
            own = <Moments*>&self.moments[feature, label, 0]
            left, at_cut = 0 if cut < own.least else own.weight, 0
            if own.least <= cut <= own.greatest and own.weight > 0:
                mean = own.total / own.weight
                variance = max(LEAST_VARIANCE * unit * unit, own.squares / own.weight - mean * mean)
                offset = cut - self.origins[feature] - mean
                # This term cancels. Its rounding decides at which row the new leaves first split.
                at_cut = unit / (LOG_TWO_PI * sqrt(variance))
                at_cut = at_cut * java_exp(-(offset * offset / (2 * variance))) * own.weight
                left = _normal_share(offset / sqrt(variance)) * own.weight - at_cut
            self.sides[0, label] = max(left + at_cut, 0)
            self.sides[1, label] = max(own.weight - at_cut - left, 0)

    cdef double _merit(self, const double* sides, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t side, large_sides = 0, size = self.order.shape[0]
        cdef double weight, impurity = 0, whole = 0
        for side in range(count):
            whole += self._take_side(sides + side * self.classes)
        if not whole > 0:
            return -INFINITY
        for side in range(count):
            weight = self._take_side(sides + side * self.classes)
            large_sides += weight / whole > self.least_share
            if weight > 0 and self.uses_gini:
                impurity += weight / whole * _gini(&self.ordered[0], size, weight)
            elif weight > 0:
                impurity += weight * entropy(&self.ordered[0], size)
        if self.uses_gini:
            return 1 - impurity
        return self.entropy_before - impurity / whole if large_sides >= 2 else -INFINITY

    cdef inline double _take_side(self, const double* side) noexcept nogil:
        """Put its classes in order, and return its weight."""
        cdef Py_ssize_t place
        for place in range(self.order.shape[0]):
            self.ordered[place] = side[self.order[place]]
        return _sum(&self.ordered[0], self.order.shape[0])


cdef inline double _normal_share(double deviations) noexcept nogil:
    cdef double scaled = deviations * M_SQRT1_2
    if fabs(scaled) < M_SQRT1_2:
        return 0.5 + 0.5 * erf(scaled)
    return 1 - 0.5 * erfc(scaled) if scaled > 0 else 0.5 * erfc(-scaled)


cdef inline double _sum(const double* weights, Py_ssize_t count) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t place
    for place in range(count):
        total += weights[place]
    return total


cdef inline double _gini(const double* weights, Py_ssize_t count, double total) noexcept nogil:
    cdef double impurity = 1
    cdef Py_ssize_t place
    for place in range(count):
        impurity -= weights[place] / total * (weights[place] / total)
    return impurity
