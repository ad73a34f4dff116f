"""Sequential minimal optimisation of a support vector regression.

This is the method of Shevade, Keerthi, Bhattacharyya and Murthy (2000), Improvements to the SMO
Algorithm for SVM Regression. Ties in the last bit choose the path, so the order of every sum and
list is WEKA's.
"""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from wekalike_plugins.common.kernels.products cimport RowList, empty_list
from wekalike_plugins.common.kernels.requests cimport CachedKernel, Pair

import numpy as np

cdef double SNAP = 1e-10  # A coefficient within this share of its bound from an end goes there.


cdef struct Bound:
    # On the offset, and the row that sets it.
    double value
    int32_t row


cdef inline double _snapped(double beta, double sign, double cost) noexcept nogil:
    if sign * beta > cost - SNAP * cost:
        return sign * cost
    return 0 if sign * beta <= SNAP * cost else beta


cdef inline bint _may_have(double sign, double beta, double push) noexcept nogil:
    return sign * (push if beta == 0 else beta) > 0


@cython.final
cdef class RegressionSolver:
    cdef CachedKernel kernel
    cdef const double[::1] targets
    cdef const double[::1] costs  # by row: the greatest size of its coefficient
    cdef double[::1] betas  # by row: its signed coefficient
    cdef double[::1] residuals  # by row, kept current for the free rows only
    cdef double[::1] first_values, second_values  # kernel values of two rows with a list
    cdef RowList free  # the rows whose coefficient is neither 0 nor at its bound
    cdef RowList support  # those whose coefficient is not 0
    cdef int32_t[::1] swept  # the free rows at the start of a sweep
    cdef int64_t[::1] freed_in  # by row: the sweep in which it last became free
    cdef int64_t sweeps
    cdef Bound least_ceiling, greatest_floor
    cdef double tolerance, least_step, tube

    def __init__(
        self, CachedKernel kernel, targets, costs, double tolerance, double least_step, double tube
    ):
        cdef Py_ssize_t count = len(targets)
        self.kernel, self.targets, self.costs = kernel, targets, costs
        self.tolerance, self.least_step, self.tube = tolerance, least_step, tube
        self.betas, self.residuals = np.zeros(count), np.array(targets)
        self.first_values, self.second_values = np.empty((2, count))
        self.free, self.support = empty_list(kernel.rows), empty_list(kernel.rows)
        self.swept, self.freed_in = np.empty(count, np.int32), np.zeros(count, np.int64)
        self.least_ceiling = Bound(self._ceiling(0), 0)
        self.greatest_floor = Bound(self._floor(0), 0)

    def solve(self, bint sweeps_free_rows):
        with nogil:
            while self._visit_all():
                while self._visit_free() if sweeps_free_rows else self._step_at_bounds():
                    pass
        members = [self.support.members[place] for place in range(self.support.count)]
        rows = np.array(members, dtype=np.intp)
        offset = (self.greatest_floor.value + self.least_ceiling.value) / 2
        return rows, np.asarray(self.betas)[rows], offset

    cdef inline bint _is_free(self, int32_t row) noexcept nogil:
        return 0 < fabs(self.betas[row]) < self.costs[row]

    cdef inline double _ceiling(self, int32_t row) noexcept nogil:
        if self.betas[row] <= -self.costs[row]:
            return INFINITY
        return self.residuals[row] + (-self.tube if self.betas[row] > 0 else self.tube)

    cdef inline double _floor(self, int32_t row) noexcept nogil:
        if self.betas[row] >= self.costs[row]:
            return -INFINITY
        return self.residuals[row] + (self.tube if self.betas[row] < 0 else -self.tube)

    cdef int _visit_all(self) except -1 nogil:
        cdef int32_t row
        cdef bint changed = False
        for row in range(self.targets.shape[0]):
            changed |= self._visit(row)
        return changed

    cdef int _visit_free(self) except -1 nogil:
        """True if another sweep over the free rows may gain something."""
        cdef Py_ssize_t place, count = self.free.count
        cdef int32_t row
        cdef bint changed = False
        self.sweeps += 1
        memcpy(&self.swept[0], self.free.members, count * sizeof(int32_t))
        for place in range(count):
            row = self.swept[place]
            if self._is_free(row) and self.freed_in[row] < self.sweeps:
                changed |= self._visit(row)
                if self.greatest_floor.value - self.least_ceiling.value < 2 * self.tolerance:
                    return False
        return changed

    cdef int _step_at_bounds(self) except -1 nogil:
        """True if another such step may gain something."""
        self.kernel.allow_interrupt()
        if not self._step(self.least_ceiling.row, self.greatest_floor.row):
            return False
        return self.least_ceiling.value <= self.greatest_floor.value - 2 * self.tolerance

    cdef int _visit(self, int32_t row) except -1 nogil:
        cdef bint is_free = self._is_free(row)
        self.kernel.allow_interrupt()
        if not is_free:
            self.residuals[row] = self._residual(row)
        cdef double ceiling = self._ceiling(row), floor = self._floor(row), value
        if not is_free and ceiling < self.least_ceiling.value:
            self.least_ceiling = Bound(ceiling, row)
        elif not is_free and floor > self.greatest_floor.value:
            self.greatest_floor = Bound(floor, row)
        cdef Bound low = self.least_ceiling, high = self.greatest_floor
        cdef bint is_too_low = high.value - ceiling > 2 * self.tolerance
        if not is_too_low and not floor - low.value > 2 * self.tolerance:
            return False
        value = ceiling if is_too_low else floor
        if fabs(self.betas[row]) < self.costs[row] and high.value - value != value - low.value:
            is_too_low = high.value - value > value - low.value
        return self._step(high.row if is_too_low else low.row, row)

    cdef double _residual(self, int32_t row) noexcept nogil:
        cdef const int32_t* members = self.support.members
        cdef const double* betas = &self.betas[0]
        cdef double* values = &self.first_values[0]
        cdef double output = 0
        cdef Py_ssize_t place
        self.kernel.with_members(row, self.support, values)
        for place in range(self.support.count):
            output += betas[members[place]] * values[place]
        return self.targets[row] - output

    cdef bint _step(self, int32_t first, int32_t second) noexcept nogil:
        """Optimise the coefficients of two rows together. False if they stay as they are."""
        if first == second:
            return False
        cdef Pair pair = self.kernel.pair(first, second)
        cdef double curvature = -2 * pair.mutual + pair.first_self + pair.second_self
        cdef double new_first = self.betas[first], new_second = self.betas[second]
        if not curvature > 0:
            return False
        self._walk(pair, curvature, &new_first, &new_second)
        cdef double first_change = new_first - self.betas[first]
        cdef double second_change = new_second - self.betas[second]
        if not (fabs(first_change) > self.least_step or fabs(second_change) > self.least_step):
            return False
        self._update_residuals(pair, first_change, second_change)
        self._set_beta(first, new_first)
        self._set_beta(second, new_second)
        self._find_bounds(pair)
        return True

    cdef void _walk(
        self, Pair pair, double curvature, double* first, double* second
    ) noexcept nogil:
        """Move two coefficients, whose sum stays, through the quadrants of their signs."""
        cdef double first_cost = self.costs[pair.first], second_cost = self.costs[pair.second]
        cdef double both = first[0] + second[0], first_sign, second_sign, slope, low, high
        cdef double gap = self.residuals[pair.first] - self.residuals[pair.second]
        cdef double new_first, new_second
        cdef int quadrant = 0, entered = 0
        while quadrant < 4:
            first_sign, second_sign = 1 - (quadrant & 2), 1 - 2 * (quadrant & 1)
            slope = gap - (first_sign - second_sign) * self.tube
            if entered >> quadrant & 1 or not (
                _may_have(first_sign, first[0], slope) and _may_have(second_sign, second[0], -slope)
            ):
                quadrant += 1
                continue
            entered |= 1 << quadrant
            quadrant = 0
            low = max(min(second_sign * second_cost, 0), both - max(first_sign * first_cost, 0))
            high = min(max(second_sign * second_cost, 0), both - min(first_sign * first_cost, 0))
            if not low < high:
                return
            new_second = min(max(second[0] - slope / curvature, low), high)
            new_second = _snapped(new_second, second_sign, second_cost)
            new_first = _snapped(first[0] - (new_second - second[0]), first_sign, first_cost)
            if fabs(new_first - first[0]) > self.least_step:
                gap += curvature * (new_second - second[0])
                first[0], second[0] = new_first, new_second

    cdef void _update_residuals(
        self, Pair pair, double first_change, double second_change
    ) noexcept nogil:
        cdef double* first_values = &self.first_values[0]
        cdef double* second_values = &self.second_values[0]
        cdef double* residuals = &self.residuals[0]
        cdef const int32_t* members = self.free.members
        cdef Py_ssize_t place
        self.kernel.with_other_members(pair, self.free, first_values, second_values)
        for place in range(self.free.count):
            if members[place] != pair.first and members[place] != pair.second:
                residuals[members[place]] -= (
                    first_change * first_values[place] + second_change * second_values[place]
                )
        residuals[pair.first] -= first_change * pair.first_self + second_change * pair.mutual
        residuals[pair.second] -= first_change * pair.mutual + second_change * pair.second_self

    cdef void _set_beta(self, int32_t row, double beta) noexcept nogil:
        cdef bint was_free = self._is_free(row), was_support = self.betas[row] != 0
        self.betas[row] = beta
        if self._is_free(row) and not was_free:
            self.free.add(row)
            self.freed_in[row] = self.sweeps
        elif was_free and not self._is_free(row):
            self.free.remove(row)
        if beta != 0 and not was_support:
            self.support.add(row)
        elif beta == 0 and was_support:
            self.support.remove(row)

    cdef void _find_bounds(self, Pair pair) noexcept nogil:
        cdef Bound least = Bound(INFINITY, pair.first), greatest = Bound(-INFINITY, pair.first)
        cdef double[2] shifts = [self.tube, -self.tube]
        cdef Py_ssize_t place
        cdef int32_t row
        cdef double value
        for place in range(self.free.count):
            row = self.free.members[place]
            value = self.residuals[row] + shifts[self.betas[row] > 0]
            if value < least.value:
                least = Bound(value, row)
            if value > greatest.value:
                greatest = Bound(value, row)
        for place in range(2):
            row = pair.second if place else pair.first
            if self._ceiling(row) < least.value:
                least = Bound(self._ceiling(row), row)
            if self._floor(row) > greatest.value:
                greatest = Bound(self._floor(row), row)
        self.least_ceiling, self.greatest_floor = least, greatest
