"""Growing and pruning one model tree.

Each column sorts a node's rows in place, and every later sum follows the order that the last column
leaves, as in WEKA. No side of a split has more than four fifths of the rows, so recursion is safe.
"""

cimport cython
from libc.math cimport INFINITY, fabs, pow, sqrt
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike_plugins.common.ranks.weka_order cimport SortBuffers, new_sort_buffers, sort_as_weka
from wekalike_plugins.common.regression.least_squares cimport Fit, LeastSquares

import numpy as np

cdef enum:
    LEAST_ROWS = 4
    MOST_DEPTH = 100  # 2**31 rows give at most 97 levels.
    TABLE_BITS = 10

cdef double RIDGE = 1e-8
cdef double LEAST_SPREAD = 0.05  # of a node that is split, as a share of the root's
cdef double NEGLIGIBLE_ERROR = 1e-5  # likewise
cdef double EXPONENT_ROOTS[2048]
cdef double FRACTION_ROOTS[1 << TABLE_BITS]
EXPONENT_ROOTS = np.append(0, 2 ** (np.arange(-1022, 1025) / 5) * (1 - 1e-12)).tolist()
FRACTION_ROOTS = ((1 + np.arange(1 << TABLE_BITS) / (1 << TABLE_BITS)) ** 0.2).tolist()


cdef inline double _root_or_less(double value) noexcept nogil:
    """Just under the fifth root of a value that is not negative. It spares most calls of pow."""
    cdef uint64_t bits
    memcpy(&bits, &value, sizeof(double))
    bits >>= 52 - TABLE_BITS
    return EXPONENT_ROOTS[bits >> TABLE_BITS] * FRACTION_ROOTS[bits & ((1 << TABLE_BITS) - 1)]


cdef struct Sums:
    double values
    double squares


cdef struct Cut:
    double gain
    Py_ssize_t column  # or -1
    double below
    double above


cdef inline double _variance(Sums sums, double count) noexcept nogil:
    return fabs((sums.squares - sums.values * sums.values / count) / count)


cdef inline double _charged(double error, Py_ssize_t count, Py_ssize_t size) noexcept nogil:
    return error * (10 if count <= size else <double>(count + 2 * size) / (count - size))


@cython.final
cdef class Grower(Workspace):
    cdef const double[:, ::1] cells
    cdef const double[::1] targets
    cdef const uint32_t[:, ::1] ranks  # by column and row
    cdef const double[::1] values  # by column, from its place in `starts` on, and rank
    cdef const Py_ssize_t[::1] starts
    cdef const double[::1] least_gaps
    cdef Py_ssize_t width
    cdef double least_rows, least_margin
    cdef bint prunes, is_constant
    cdef LeastSquares regression
    cdef SortBuffers sort_buffers
    cdef uint32_t* keys
    cdef double* ordered_targets
    cdef double* residuals  # by row, under the leaves as they stand
    cdef int32_t* offered  # the columns of a node's regression
    cdef uint8_t[:, ::1] tested  # by depth: the columns that a node and those below it test
    cdef Py_ssize_t work_done

    cdef double spread  # at the root
    cdef Py_ssize_t size
    cdef int32_t[::1] columns, first_children, counts  # by node, as are the rest
    cdef double[::1] thresholds, errors
    cdef double[:, ::1] neighbours, coefficients

    def __init__(
        self, cells, ranks, values, starts, least_gaps, *, least_rows, least_margin, prunes,
        is_constant,
    ):
        cdef Py_ssize_t count = len(cells), width = len(ranks)
        self.cells, self.targets, self.width = cells, cells[:, width].copy(), width
        self.ranks, self.values, self.starts, self.least_gaps = ranks, values, starts, least_gaps
        self.least_rows, self.least_margin = least_rows, least_margin
        self.prunes, self.is_constant = prunes, is_constant
        self.regression = LeastSquares(
            cells, np.ones(count), RIDGE, 0 if is_constant else min(width, count // 2)
        )
        self.sort_buffers = new_sort_buffers(self, count)
        self.keys = <uint32_t*>self.allocate(count, sizeof(uint32_t))
        self.ordered_targets = <double*>self.allocate(count, sizeof(double))
        self.residuals = <double*>self.allocate(count, sizeof(double))
        self.offered = <int32_t*>self.allocate(width + 1, sizeof(int32_t))
        self.tested = np.empty((MOST_DEPTH, width + 1), dtype=np.uint8)
        self.columns, self.first_children, self.counts = np.empty((3, count), dtype=np.int32)
        self.thresholds, self.errors = np.empty((2, count))
        self.neighbours, self.coefficients = np.empty((count, 2)), np.empty((count, width + 1))

    def grow(self, rows):
        cdef Py_ssize_t count = len(rows)
        # The rows of a node are followed by those of one child at a time.
        stack = np.empty(5 * count + MOST_DEPTH, dtype=np.int32)
        stack[:count] = rows
        cdef int32_t[::1] order = stack
        with nogil:
            self.spread, self.size = self._spread(&order[0], count), 1
            self._build(0, &order[0], count, 0)
        by_node = [
            self.columns, self.thresholds, self.neighbours, self.first_children, self.counts,
            self.errors, self.coefficients,
        ]
        return (*[np.array(part[: self.size]) for part in by_node], self.spread, stack[:count])

    cdef Py_ssize_t _build(
        self, Py_ssize_t node, int32_t* rows, Py_ssize_t count, Py_ssize_t depth
    ) except -1 nogil:
        """Return the subtree's size, in coefficients and splits."""
        cdef Cut cut = Cut(-INFINITY, -1, 0, 0)
        cdef Py_ssize_t column, place, size, subtree_size
        self.counts[node] = count
        self._make_leaf(node)
        memset(&self.tested[depth, 0], 0, self.width)
        if count >= LEAST_ROWS and count >= self.least_rows:
            if not self._spread(rows, count) < self.spread * LEAST_SPREAD:
                for column in range(self.width):
                    self._try_column(column, rows, count, &cut)
        if cut.column < 0:
            size = self._fit(node, rows, count, depth)
            self._keep_residuals(rows, count)
            return size
        subtree_size = self._split(node, rows, count, depth, cut)
        cdef double squares = 0, charge
        for place in range(count):
            squares += self.residuals[rows[place]] * self.residuals[rows[place]]
        size = self._fit(node, rows, count, depth)
        charge = _charged(self.errors[node], count, size)
        if self.prunes and (
            charge <= _charged(sqrt(squares / count), count, subtree_size)
            or charge < self.spread * NEGLIGIBLE_ERROR
        ):
            self.size = self.first_children[node]
            self._make_leaf(node)
            self._keep_residuals(rows, count)
            return size
        return subtree_size

    cdef void _make_leaf(self, Py_ssize_t node) noexcept nogil:
        self.columns[node] = self.first_children[node] = 0
        self.thresholds[node] = self.neighbours[node, 0] = self.neighbours[node, 1] = 0

    cdef Py_ssize_t _split(
        self, Py_ssize_t node, int32_t* rows, Py_ssize_t count, Py_ssize_t depth, Cut cut
    ) except -1 nogil:
        cdef double threshold = (cut.below + cut.above) / 2
        cdef Py_ssize_t first = self.size, size = 1, side, place, taken, column
        cdef int32_t* part = rows + count
        if threshold >= cut.above:
            threshold = cut.below
        self.size += 2
        self.columns[node], self.first_children[node] = cut.column, first
        self.thresholds[node] = threshold
        self.neighbours[node, 0], self.neighbours[node, 1] = cut.below, cut.above
        self.tested[depth, cut.column] = True
        for side in range(2):
            taken = 0
            for place in range(count):
                part[taken] = rows[place]
                taken += (self.cells[rows[place], cut.column] > threshold) == side
            size += self._build(first + side, part, taken, depth + 1)
            for column in range(self.width):
                self.tested[depth, column] |= self.tested[depth + 1, column]
        return size

    cdef double _spread(self, const int32_t* rows, Py_ssize_t count) noexcept nogil:
        cdef Sums sums = Sums(0, 0)
        cdef Py_ssize_t place
        for place in range(count):
            sums.values += self.targets[rows[place]]
            sums.squares += self.targets[rows[place]] * self.targets[rows[place]]
        return sqrt(_variance(sums, count)) if count > 1 else 0

    cdef int _try_column(
        self, Py_ssize_t column, int32_t* rows, Py_ssize_t count, Cut* best
    ) except -1 nogil:
        cdef const uint32_t* ranks = &self.ranks[column, 0]
        cdef const double* values = &self.values[self.starts[column]]
        cdef const double* targets = &self.targets[0]
        cdef uint32_t* keys = self.keys
        cdef double* ordered = self.ordered_targets
        cdef Py_ssize_t place, margin = max(1, count // 5)
        check_signals(&self.work_done, 8 * count)
        for place in range(count):
            keys[place] = ranks[rows[place]]
        sort_as_weka(keys, rows, count, &self.sort_buffers)
        if keys[margin] == keys[count - margin - 1]:
            return 0
        cdef Sums left = Sums(0, 0), right = Sums(0, 0)
        cdef double y
        for place in range(margin):
            y = targets[rows[place]]
            left = Sums(left.values + y, left.squares + y * y)
        cdef Sums whole = left
        for place in range(margin, count):
            y = ordered[place] = targets[rows[place]]
            whole = Sums(whole.values + y, whole.squares + y * y)
            right = Sums(right.values + y, right.squares + y * y)
        cdef double before = pow(_variance(whole, count), 0.2), least_gap = self.least_gaps[column]
        cdef double to_beat = best.gain + self.least_margin, lefts, rights, low, high, gain
        for place in range(margin, count - margin - 1):
            y = ordered[place]
            left = Sums(left.values + y, left.squares + y * y)
            right = Sums(right.values - y, right.squares - y * y)
            if keys[place] == keys[place + 1]:
                continue
            lefts, rights = place + 1, count - place - 1
            low = fabs((lefts * left.squares - left.values * left.values) / (lefts * lefts))
            high = fabs((rights * right.squares - right.values * right.values) / (rights * rights))
            lefts, rights = lefts / count, rights / count
            if before - lefts * _root_or_less(low) - rights * _root_or_less(high) <= to_beat:
                continue
            gain = before - lefts * pow(low, 0.2) - rights * pow(high, 0.2)
            if gain > to_beat and values[keys[place + 1]] - values[keys[place]] >= least_gap:
                best[0] = Cut(gain, column, values[keys[place]], values[keys[place + 1]])
                to_beat = gain
        return 0

    cdef Py_ssize_t _fit(
        self, Py_ssize_t node, const int32_t* rows, Py_ssize_t count, Py_ssize_t depth
    ) except -1 nogil:
        """Give the node its own model and error; return the model's size."""
        cdef double* coefficients = &self.coefficients[node, 0]
        cdef Py_ssize_t place, offered = 0, size = 1
        cdef int32_t column
        for column in range(0 if self.is_constant else self.width):
            self.offered[offered] = column
            offered += self.tested[depth, column]
        self.regression.load(rows, count, self.offered, offered)
        self.regression.fit_all()
        self.regression.drop_collinear(depth == 0)  # Below the root, a steep slope is overfitting.
        self.regression.prune(False)
        cdef const Fit* fit = &self.regression.fit
        memset(coefficients, 0, self.width * sizeof(double))
        coefficients[self.width] = fit.intercept
        for place in range(fit.size):
            coefficients[self.offered[fit.columns[place]]] = fit.slopes[place]
            size += fit.slopes[place] != 0
        self.errors[node] = sqrt(self.regression.squared_error(fit) / count)
        return size

    cdef void _keep_residuals(self, const int32_t* rows, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t place
        for place in range(count):
            self.residuals[rows[place]] = self.regression.residuals[place]
