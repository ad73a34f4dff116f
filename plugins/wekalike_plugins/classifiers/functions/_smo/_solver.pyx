"""Sequential minimal optimisation of one two-class machine.

This is modification 1 of Keerthi, Shevade, Bhattacharyya and Murthy (2001), Improvements to Platt's
SMO Algorithm for SVM Classifier Design. Ties in the last bit choose the path, so the order of every
sum and list is WEKA's.
"""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint8_t

from wekalike_plugins.common.kernels.products cimport Row, RowList, Rows, dense_product, empty_list
from wekalike_plugins.common.kernels.requests cimport CachedKernel, Pair

import numpy as np

cdef enum:
    # The way in which a row's error bounds the threshold. A free row does so both ways.
    UPPER = 1
    LOWER = 2
    FREE = 3


cdef struct Bound:
    # On the threshold: Keerthi's b_up or b_low, and the row that sets it.
    double error
    int32_t row


@cython.final
cdef class Solver:
    cdef Rows rows
    cdef const double[::1] signs  # by row: its class, as -1 or 1
    cdef const double[::1] costs  # by row: the greatest alpha, C times the row's weight
    cdef double[::1] alphas  # by row: its Lagrange multiplier
    cdef double[::1] errors  # by row: output less sign, kept current for the free rows only
    cdef uint8_t[::1] kinds  # by row: UPPER, LOWER or FREE
    cdef double[::1] weights  # by column, if linear
    cdef double[::1] first_values, second_values  # kernel values of two rows with a list
    cdef RowList free  # the rows whose alpha lies strictly within its bounds
    cdef RowList support  # those with an alpha above 0; None if linear
    cdef Bound least_upper, greatest_lower
    cdef CachedKernel kernel
    cdef bint is_linear  # whether outputs come from `weights`
    cdef double tolerance  # on the optimality conditions
    cdef double epsilon  # the smallest step

    def __init__(
        self, Rows rows, signs, costs, formula, Py_ssize_t cache_buckets, double tolerance,
        double epsilon,
    ):
        cdef Py_ssize_t count = rows.count
        self.rows = rows
        self.signs, self.costs = signs, costs
        self.kernel = CachedKernel(rows, formula, cache_buckets)
        self.is_linear = formula.is_linear and rows.gram is None
        self.tolerance, self.epsilon = tolerance, epsilon
        self.alphas, self.errors = np.zeros(count), -signs
        self.weights = np.zeros(rows.width)
        self.first_values, self.second_values = np.empty((2, count))
        self.kinds = np.where(signs > 0, UPPER, LOWER).astype(np.uint8)
        self.free = empty_list(self.rows)
        self.support = None if self.is_linear else empty_list(self.rows)
        self.least_upper = Bound(-1, np.flatnonzero(signs > 0).max())
        self.greatest_lower = Bound(1, np.flatnonzero(signs < 0).max())

    def solve(self):
        with nogil:
            while self._visit_all():
                while self._visit_free():
                    pass

    def threshold(self):
        return (self.greatest_lower.error + self.least_upper.error) / 2

    def linear_weights(self):
        return np.asarray(self.weights)

    def support_vectors(self):
        members = [self.support.members[place] for place in range(self.support.count)]
        places = np.array(members, dtype=np.intp)
        return places, np.asarray(self.alphas)[places]

    def cache_counts(self):
        return self.kernel.counts()

    cdef int _visit_all(self) except -1 nogil:
        cdef int32_t row
        cdef bint changed = False
        for row in range(self.rows.count):
            changed |= self._visit(row)
        return changed

    cdef int _visit_free(self) except -1 nogil:
        """True if another sweep over the free rows may gain something."""
        cdef int32_t row
        cdef bint changed = False
        for row in range(self.rows.count):
            if self.kinds[row] == FREE:
                changed |= self._visit(row)
                if self.least_upper.error > self.greatest_lower.error - 2 * self.tolerance:
                    return False
        return changed

    cdef int _visit(self, int32_t row) except -1 nogil:
        cdef uint8_t kind = self.kinds[row]
        self.kernel.allow_interrupt()
        if kind != FREE:
            self.errors[row] = self._output(row) - self.signs[row]
            self._tighten_bounds(row)
        cdef double below = self.greatest_lower.error - self.errors[row]
        cdef double above = self.errors[row] - self.least_upper.error
        cdef bint is_too_low = kind & UPPER and below > 2 * self.tolerance
        cdef bint is_too_high = kind & LOWER and above > 2 * self.tolerance
        if not is_too_low and not is_too_high:
            return False
        if kind == FREE:
            is_too_low = below > above
        return self._step(self.greatest_lower.row if is_too_low else self.least_upper.row, row)

    cdef inline void _tighten_bounds(self, int32_t row) noexcept nogil:
        cdef double error = self.errors[row]
        if self.kinds[row] & UPPER and error < self.least_upper.error:
            self.least_upper = Bound(error, row)
        if self.kinds[row] & LOWER and error > self.greatest_lower.error:
            self.greatest_lower = Bound(error, row)

    cdef double _output(self, int32_t row) noexcept nogil:
        if self.is_linear:
            return dense_product(self.rows.row(row), &self.weights[0])
        cdef const int32_t* members = self.support.members
        cdef double* values = &self.first_values[0]
        cdef Py_ssize_t place, count = self.support.count
        cdef double output = 0
        self.kernel.with_members(row, self.support, values)
        for place in range(count):
            output += self.signs[members[place]] * self.alphas[members[place]] * values[place]
        return output

    cdef bint _step(self, int32_t first, int32_t second) noexcept nogil:
        """Optimise the multipliers of two rows together. False if they stay as they are."""
        cdef double old_first = self.alphas[first], old_second = self.alphas[second]
        cdef double agreement = self.signs[first] * self.signs[second], low, high
        if agreement < 0:
            low = max(0, old_second - old_first)
            high = min(self.costs[second], self.costs[first] + old_second - old_first)
        else:
            low = max(0, old_first + old_second - self.costs[first])
            high = min(self.costs[second], old_first + old_second)
        if first == second or low >= high:
            return False
        cdef Pair pair = self.kernel.pair(first, second)
        cdef double new_second = self._best_second(pair, low, high)
        cdef double move = fabs(new_second - old_second)
        if not move > 0 or move < self.epsilon * (new_second + old_second + self.epsilon):
            return False
        cdef double new_first = old_first + agreement * (old_second - new_second)
        new_first = min(max(new_first, 0), self.costs[first])
        cdef double first_change = self._set_alpha(first, new_first)
        self._update_errors(pair, first_change, self._set_alpha(second, new_second))
        return True

    cdef double _best_second(self, Pair pair, double low, double high) noexcept nogil:
        cdef double alpha = self.alphas[pair.second]
        cdef double curvature = 2 * pair.mutual - pair.first_self - pair.second_self
        cdef double gap = self.errors[pair.first] - self.errors[pair.second]
        if curvature < 0:
            return min(max(alpha - self.signs[pair.second] * gap / curvature, low), high)
        cdef double first_output = self._output(pair.first)
        cdef double second_output = self._output(pair.second)
        cdef double at_low = self._dual(pair, first_output, second_output, low)
        cdef double at_high = self._dual(pair, first_output, second_output, high)
        if at_low > at_high + self.epsilon:
            return low
        return high if at_low < at_high - self.epsilon else alpha

    cdef double _dual(
        self, Pair pair, double first_output, double second_output, double second
    ) noexcept nogil:
        """The dual objective, up to a constant, if the second multiplier were `second`."""
        cdef double first_sign = self.signs[pair.first], second_sign = self.signs[pair.second]
        cdef double first_term = first_sign * self.alphas[pair.first]
        cdef double second_term = second_sign * self.alphas[pair.second]
        cdef double agreement = first_sign * second_sign
        cdef double first = (
            self.alphas[pair.first] + agreement * self.alphas[pair.second] - agreement * second
        )
        first_output = first_output - first_term * pair.first_self - second_term * pair.mutual
        second_output = second_output - first_term * pair.mutual - second_term * pair.second_self
        return (
            first + second
            - 0.5 * pair.first_self * first * first
            - 0.5 * pair.second_self * second * second
            - agreement * pair.mutual * first * second
            - first_sign * first * first_output
            - second_sign * second * second_output
        )

    cdef double _set_alpha(self, int32_t row, double alpha) noexcept nogil:
        """Keep the lists and the linear weights in step; return the signed change."""
        cdef double old = self.alphas[row], change = self.signs[row] * (alpha - old)
        cdef bint was_free = self.kinds[row] == FREE
        cdef Row cells = self.rows.row(row)
        cdef Py_ssize_t entry
        self.alphas[row] = alpha
        if 0 < alpha < self.costs[row]:
            self.kinds[row] = FREE
            if not was_free:
                self.free.add(row)
        else:
            self.kinds[row] = UPPER if (alpha == 0) == (self.signs[row] > 0) else LOWER
            if was_free:
                self.free.remove(row)
        if self.is_linear:
            for entry in range(cells.count):
                self.weights[cells.columns[entry]] += change * cells.values[entry]
        elif alpha > 0 and old == 0:
            self.support.add(row)
        elif alpha == 0 and old > 0:
            self.support.remove(row)
        return change

    cdef void _update_errors(
        self, Pair pair, double first_change, double second_change
    ) noexcept nogil:
        """Bring the errors of the pair and of the free rows up to date, and find the bounds."""
        cdef const int32_t* members = self.free.members
        cdef double* first_values = &self.first_values[0]
        cdef double* second_values = &self.second_values[0]
        cdef double* errors = &self.errors[0]
        cdef Bound least = Bound(INFINITY, pair.first), greatest = Bound(-INFINITY, pair.first)
        cdef Py_ssize_t place
        cdef int32_t row
        self.kernel.with_other_members(pair, self.free, first_values, second_values)
        errors[pair.first] += first_change * pair.first_self + second_change * pair.mutual
        errors[pair.second] += first_change * pair.mutual + second_change * pair.second_self
        for place in range(self.free.count):
            row = members[place]
            if row != pair.first and row != pair.second:
                errors[row] += (
                    first_change * first_values[place] + second_change * second_values[place]
                )
            if errors[row] < least.error:
                least = Bound(errors[row], row)
            if errors[row] > greatest.error:
                greatest = Bound(errors[row], row)
        self.least_upper, self.greatest_lower = least, greatest
        self._tighten_bounds(pair.first)
        self._tighten_bounds(pair.second)
