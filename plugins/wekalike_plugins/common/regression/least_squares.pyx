"""Ridge fits of one class on changing sets of columns, and the ways to choose among them."""

from libc.math cimport fabs, isnan, sqrt
from libc.string cimport memcpy, memset

from wekalike.native.signals cimport check_signals
from wekalike_plugins.common.regression.cholesky cimport solve_in_place

from wekalike.plugin import DataError
from wekalike_plugins.common.features import MOST_DEVIATIONS_FROM_ZERO, ROUNDING_SHARE

cdef enum:
    ROWS_AT_ONCE = 4

cdef double COLLINEAR_STRENGTH = 1.5
cdef double FAR = MOST_DEVIATIONS_FROM_ZERO, ROUNDING = ROUNDING_SHARE


cdef class LeastSquares(Workspace):
    """Works on cells that are all numbers. `load` takes at most `most_columns` of them."""

    def __init__(self, cells, weights, double ridge, Py_ssize_t most_columns):
        cdef Py_ssize_t rows = len(cells), size = most_columns + 1
        self.cells, self.weights, self.ridge = cells, weights, ridge
        self.by_column = <double*>self.allocate(rows * size, sizeof(double))
        self.row_weights = <double*>self.allocate(rows, sizeof(double))
        self.residuals = <double*>self.allocate(rows, sizeof(double))
        self.means = <double*>self.allocate(size, sizeof(double))
        self.deviations = <double*>self.allocate(size, sizeof(double))
        self.summary = <double*>self.allocate(size * size, sizeof(double))
        self.system = <double*>self.allocate(size * size, sizeof(double))
        self.scratch = <double*>self.allocate(ROWS_AT_ONCE * size, sizeof(double))
        self.fit, self.full = self._new_fit(size), self._new_fit(size)
        self.rival, self.best = self._new_fit(size), self._new_fit(size)

    cdef Fit _new_fit(self, Py_ssize_t width) except *:
        return Fit(
            <int32_t*>self.allocate(width, sizeof(int32_t)),
            <double*>self.allocate(width, sizeof(double)), 0, 0,
        )

    cdef int load(
        self, const int32_t* rows, Py_ssize_t count, const int32_t* columns, Py_ssize_t width
    ) except -1 nogil:
        """Take these rows in this order, and these columns, of which the class is none."""
        cdef double* values = self.scratch
        cdef double* running = values + width + 1
        cdef double* sums = self.means
        cdef double* squares = self.deviations
        cdef double weight, step, total = 0
        cdef const double* cells
        cdef Py_ssize_t row, column
        self.count, self.width = count, width
        memset(sums, 0, (width + 1) * sizeof(double))
        memset(squares, 0, (width + 1) * sizeof(double))
        for row in range(count):
            cells = &self.cells[rows[row], 0]
            weight = self.row_weights[row] = self.weights[rows[row]]
            for column in range(width):
                values[column] = self.by_column[column * count + row] = cells[columns[column]]
            values[width] = self.by_column[width * count + row] = cells[self.cells.shape[1] - 1]
            if row == 0:
                memcpy(running, values, (width + 1) * sizeof(double))
            total += weight
            for column in range(width + 1):
                sums[column] += weight * values[column]
                step = weight * (values[column] - running[column])
                running[column] += step / total
                squares[column] += step * (values[column] - running[column])
        self.centres_class = False
        for column in range(width + 1):
            self.means[column] = sums[column] / total
            self.deviations[column] = sqrt(max(squares[column] / (total - 1), 0))
            if self.varies(column) and fabs(self.means[column]) > FAR * self.deviations[column]:
                # Otherwise the class multiplies what rounding leaves of the means.
                self.centres_class = True
        self.centres_class &= self.varies(width)
        return self.summarise()

    cdef bint varies(self, Py_ssize_t column) noexcept nogil:
        return self.deviations[column] > ROUNDING * fabs(self.means[column])

    cdef void standardise(self, Py_ssize_t row, double* values) noexcept nogil:
        """A loaded row as the fits see it. A column that does not vary is never read."""
        cdef double root = sqrt(self.row_weights[row]), cell
        cdef Py_ssize_t column, width = self.width
        for column in range(width):
            cell = self.by_column[column * self.count + row]
            values[column] = (cell - self.means[column]) / self.deviations[column] * root
        cell = self.by_column[width * self.count + row]
        values[width] = (cell - self.means[width] if self.centres_class else cell) * root

    cdef int summarise(self) except -1 nogil:
        cdef Py_ssize_t size = self.width + 1, row = 0, lane, first, second
        cdef const double* a = self.scratch
        cdef const double* b = a + size
        cdef const double* c = b + size
        cdef const double* d = c + size
        cdef double from_a, from_b, from_c, from_d
        cdef double* sums
        memset(self.summary, 0, size * size * sizeof(double))
        while row < self.count:
            for lane in range(ROWS_AT_ONCE):
                if row + lane < self.count:
                    self.standardise(row + lane, self.scratch + lane * size)
                else:
                    memset(self.scratch + lane * size, 0, size * sizeof(double))
            for first in range(size - 1):
                sums = self.summary + first * size
                from_a, from_b, from_c, from_d = a[first], b[first], c[first], d[first]
                for second in range(first, size):
                    sums[second] = (
                        sums[second] + from_a * a[second] + from_b * b[second]
                        + from_c * c[second] + from_d * d[second]
                    )
            row += ROWS_AT_ONCE
            check_signals(&self.work_done, size * size // 4)
        return 0

    cdef int solve(self, Fit* fit) except -1 nogil:
        """Set the slopes for the standardised columns. False if they depend on each other."""
        cdef Py_ssize_t first, second, size = fit.size
        cdef const double* sums
        for first in range(size):
            sums = self.summary + fit.columns[first] * (self.width + 1)
            for second in range(first, size):
                self.system[first * size + second] = sums[fit.columns[second]]
            self.system[first * size + first] += self.ridge
            fit.slopes[first] = sums[self.width]
        return solve_in_place(self.system, fit.slopes, size, self.scratch)

    cdef int _complete(self, Fit* fit) except -1 nogil:
        cdef Py_ssize_t place
        check_signals(&self.work_done, fit.size * (fit.size * fit.size // 8 + self.count) // 8)
        if not self.solve(fit):
            with gil:
                raise DataError(
                    "The regression cannot tell some attributes apart, since they depend on each "
                    "other. Remove one of them, or raise LinearRegression's ridge (-R)."
                )
        fit.intercept = self.means[self.width]
        for place in range(fit.size):
            fit.slopes[place] /= self.deviations[fit.columns[place]]
            fit.intercept -= fit.slopes[place] * self.means[fit.columns[place]]
        return 0

    cdef int fit_all(self) except -1 nogil:
        """Start from all the columns that vary."""
        cdef int32_t column
        self.fit.size = 0
        for column in range(self.width):
            if self.varies(column):
                self.fit.columns[self.fit.size] = column
                self.fit.size += 1
        return self._complete(&self.fit)

    cdef double squared_error(self, const Fit* fit) noexcept nogil:
        cdef Py_ssize_t term, row, count = self.count
        cdef double* residuals = self.residuals
        cdef const double* values
        cdef double slope, total = 0
        memset(residuals, 0, count * sizeof(double))
        for term in range(fit.size):
            values, slope = self.by_column + fit.columns[term] * count, fit.slopes[term]
            for row in range(count):
                residuals[row] += slope * values[row]
        values = self.by_column + self.width * count
        for row in range(count):
            residuals[row] = residuals[row] + fit.intercept - values[row]
            total += residuals[row] * residuals[row] * self.row_weights[row]
        return total

    cdef int drop_collinear(self, bint unless_needed) except -1 nogil:
        """Drop the columns with very steep slopes, or none if the fit turns out to need them."""
        cdef Py_ssize_t place, steepest
        _copy(&self.fit, &self.full)
        while self.fit.size:
            steepest = 0
            for place in range(self.fit.size):
                if self._strength(place) > self._strength(steepest):
                    steepest = place
            if not self._strength(steepest) > COLLINEAR_STRENGTH:
                break
            self._try_without(steepest)
            self.fit, self.rival = self.rival, self.fit
        if not unless_needed or self.fit.size == self.full.size or not self.varies(self.width):
            return 0
        cdef double rows_each = <double>self.count / (self.full.size + 1)
        cdef double growth = self.squared_error(&self.fit) / self.squared_error(&self.full)
        # With so many rows for each coefficient, such growth is no sign of overfitting.
        if (rows_each >= 5 and growth > 4) or (rows_each >= 2 and growth > 1e6):
            self.fit, self.full = self.full, self.fit
        return 0

    cdef int prune(self, bint greedy) except -1 nogil:
        """Drop columns while Akaike's criterion improves: the weakest, or whichever helps most."""
        cdef double full_error = self.squared_error(&self.fit), ratio, score
        cdef Py_ssize_t full_size = self.fit.size + 1, place, weakest
        cdef double best_score = self.count + full_size
        cdef bint improved = True
        while improved:
            improved, weakest = False, 0
            for place in range(self.fit.size):
                if self._strength(place) < self._strength(weakest):
                    weakest = place
            for place in range(self.fit.size):
                if greedy or place == weakest:
                    self._try_without(place)
                    ratio = self.squared_error(&self.rival) / full_error
                    score = ratio * (self.count - full_size) + 2 * (self.rival.size + 1)
                    if score < best_score:
                        self.best, self.rival = self.rival, self.best
                        best_score, improved = score, True
            if improved:
                self.fit, self.best = self.best, self.fit
        return 0

    cdef double _strength(self, Py_ssize_t place) noexcept nogil:
        """A slope in standard deviations, without its sign."""
        cdef double spread = self.fit.slopes[place] * self.deviations[self.fit.columns[place]]
        cdef double strength = fabs(spread / self.deviations[self.width])
        return 0 if isnan(strength) else strength

    cdef int _try_without(self, Py_ssize_t dropped) except -1 nogil:
        cdef Py_ssize_t place
        self.rival.size = self.fit.size - 1
        for place in range(self.rival.size):
            self.rival.columns[place] = self.fit.columns[place + (place >= dropped)]
        return self._complete(&self.rival)


cdef void _copy(const Fit* source, Fit* target) noexcept nogil:
    memcpy(target.columns, source.columns, source.size * sizeof(int32_t))
    memcpy(target.slopes, source.slopes, source.size * sizeof(double))
    target.size, target.intercept = source.size, source.intercept
