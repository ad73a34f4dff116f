"""Finding cut points in sorted values, and the bins that values fall into."""

cimport cython
from libc.math cimport M_LN2, isnan, lgamma, pow
from libc.stdint cimport uint8_t

from wekalike.native.log cimport java_log
from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.common.entropy cimport entropy, x_log_x

import numpy as np


def assign_bins(
    const double[:, :] values,
    const Py_ssize_t[::1] columns,
    const uint8_t[::1] binned,
    const Py_ssize_t[::1] starts,
    const double[::1] cuts,
):
    result = np.empty((values.shape[0], values.shape[1]))
    cdef double[:, ::1] bins = result
    cdef Py_ssize_t row, place, column, low, high, middle
    cdef double value
    with nogil:
        for row in range(values.shape[0]):
            for place in range(values.shape[1]):
                value, column = values[row, place], columns[place]
                if binned[column] and not isnan(value):
                    low, high = starts[column], starts[column + 1]
                    while low < high:
                        middle = (low + high) // 2
                        if value <= cuts[middle]:
                            high = middle
                        else:
                            low = middle + 1
                    value = low - starts[column]
                bins[row, place] = value
    return result


def equal_frequency_cuts(
    const double[::1] values,
    const double[::1] weights,
    double remaining,
    double target,
    double most_cuts,
):
    cdef double filled = 0, filled_then = 0, cut, remembered_cut = 0
    cdef bint remembers = False
    cdef Py_ssize_t row
    cuts = []
    for row in range(values.shape[0] - 1):
        filled += weights[row]
        remaining -= weights[row]
        if not values[row] < values[row + 1] or len(cuts) >= most_cuts:
            continue
        cut = (values[row] + values[row + 1]) / 2
        if filled >= target:
            remembers = remembers and target - filled_then < filled - target
            cuts.append(remembered_cut if remembers else cut)
            filled = filled - filled_then if remembers else 0
            target = (remaining + filled) / (most_cuts + 1 - len(cuts))
        else:
            remembers = True
        remembered_cut, filled_then = cut, filled
    if remembers and len(cuts) < most_cuts:
        cuts.append(remembered_cut)
    return np.array(cuts, dtype=np.float64)


cdef inline double log2(double value) noexcept nogil:
    return java_log(value) / M_LN2


cdef double log_factorial(double value) noexcept nogil:
    """Small factorials are multiplied out, as in WEKA, since their ties decide cuts."""
    cdef double product = 1
    if not 0 <= value < 12 or value != <int>value:
        return lgamma(value + 1)
    while value > 1:
        product *= value
        value -= 1
    return java_log(product)


cdef Py_ssize_t classes_present(const double* weights, Py_ssize_t classes) noexcept nogil:
    cdef Py_ssize_t label, present = 0
    for label in range(classes):
        present += weights[label] > 0
    return present


cdef double weight_of(const double* weights, Py_ssize_t classes) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t label
    for label in range(classes):
        total += weights[label]
    return total


cdef double distribution_bits(double total, Py_ssize_t present) noexcept nogil:
    """The bits that say how a part's weight is shared among the classes."""
    cdef double places = total + present - 1, borders = present - 1
    cdef double ways = log_factorial(places) - log_factorial(borders)
    return (ways - log_factorial(places - borders)) / M_LN2


cdef double ordering_bits(const double* weights, Py_ssize_t classes, double total) noexcept nogil:
    """The bits that say which row has which class."""
    cdef double terms = 0
    cdef Py_ssize_t label
    for label in range(classes):
        terms += log_factorial(weights[label])
    return (log_factorial(total) - terms) / M_LN2


@cython.final
cdef class EntropySplitter:
    """Splits stretches of one sorted attribute, for as long as that saves bits."""

    cdef const double[::1] values, weights
    cdef const Py_ssize_t[::1] labels, sizes
    cdef Py_ssize_t classes
    cdef bint counts_boundaries, uses_kononenko
    cdef double[::1] whole  # class weights of the stretch
    cdef double[:, ::1] parts  # class weights left and right of a boundary
    cdef double[:, ::1] logged_parts, logs  # `logs` is x ln x of `logged_parts`

    def __init__(self, Py_ssize_t classes, bint counts_boundaries, bint uses_kononenko):
        self.classes = classes
        self.counts_boundaries = counts_boundaries
        self.uses_kononenko = uses_kononenko
        self.whole = np.zeros(classes)
        self.parts, self.logged_parts, self.logs = np.zeros((3, 2, classes))

    def cuts(self, values, labels, weights, sizes):
        self.values, self.labels, self.weights, self.sizes = values, labels, weights, sizes
        cdef Py_ssize_t start, middle, end
        cuts = []
        stretches = [(0, len(values))]
        while stretches:
            start, end = stretches.pop()
            with nogil:
                middle = self.split(start, end)
            if middle > start:
                cuts.append((self.values[middle - 1] + self.values[middle]) / 2)
                stretches += [(start, middle), (middle, end)]
        return np.array(sorted(cuts), dtype=np.float64)

    cdef Py_ssize_t split(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        """The first row behind the accepted cut, or `start` if there is none."""
        cdef Py_ssize_t row, best = start, rows = 0, boundaries = 0
        cdef double weight = 0, before, least, candidate
        self.whole[:] = 0
        for row in range(start, end):
            self.whole[self.labels[row]] += self.weights[row]
            weight += self.weights[row]
            rows += self.sizes[row]
        before = least = entropy(&self.whole[0], self.classes)
        self.reset_parts()
        for row in range(start, end - 1):
            self.move_left(row)
            if self.values[row] < self.values[row + 1]:
                boundaries += 1
                candidate = self.entropy_of_parts()
                if candidate < least:
                    least, best = candidate, row + 1
        if best == start:
            return start
        self.reset_parts()
        for row in range(start, best):
            self.move_left(row)
        cdef double cut_bits = log2(boundaries if self.counts_boundaries else rows - 1)
        if self.uses_kononenko:
            return best if self.passes_kononenko(weight, cut_bits) else start
        return best if before - least > self.least_gain(before, cut_bits) / weight else start

    cdef inline void reset_parts(self) noexcept nogil:
        cdef Py_ssize_t label
        for label in range(self.classes):
            self.parts[0, label] = 0
            self.parts[1, label] = self.whole[label]

    cdef inline void move_left(self, Py_ssize_t row) noexcept nogil:
        self.parts[0, self.labels[row]] += self.weights[row]
        self.parts[1, self.labels[row]] -= self.weights[row]

    cdef inline double entropy_of_parts(self) noexcept nogil:
        cdef double terms = 0, total = 0, side_total, weight
        cdef Py_ssize_t side, label
        for side in range(2):
            side_total = 0
            for label in range(self.classes):
                weight = self.parts[side, label]
                if weight != self.logged_parts[side, label]:
                    self.logged_parts[side, label] = weight
                    self.logs[side, label] = x_log_x(weight)
                terms += self.logs[side, label]
                side_total += weight
            terms -= x_log_x(side_total)
            total += side_total
        return 0 if about_equal(total, 0) else -terms / (total * M_LN2)

    cdef double least_gain(self, double before, double cut_bits) noexcept nogil:
        """Fayyad and Irani's price of a cut, in bits."""
        cdef const double* left = &self.parts[0, 0]
        cdef const double* right = &self.parts[1, 0]
        cdef Py_ssize_t present = classes_present(&self.whole[0], self.classes)
        cdef double saved = (
            present * before
            - classes_present(right, self.classes) * entropy(right, self.classes)
            - classes_present(left, self.classes) * entropy(left, self.classes)
        )
        return cut_bits + (log2(pow(3, present) - 2) - saved)

    cdef bint passes_kononenko(self, double weight, double cut_bits) noexcept nogil:
        cdef Py_ssize_t side, present = classes_present(&self.whole[0], self.classes)
        cdef double distributions = 0, orderings = 0, side_weight
        cdef double before = (
            ordering_bits(&self.whole[0], self.classes, weight) + distribution_bits(weight, present)
        )
        for side in range(2):
            side_weight = weight_of(&self.parts[side, 0], self.classes)
            distributions += distribution_bits(side_weight, present)
            orderings += ordering_bits(&self.parts[side, 0], self.classes, side_weight)
        return before > cut_bits + distributions + orderings
