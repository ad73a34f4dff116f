"""The two steps of a round of k-means. Centres are summed afresh, in the order of the rows."""

from libc.math cimport NAN, isnan

from wekalike.native.signals cimport check_signals
from wekalike_plugins.clusterers._points cimport Points

import numpy as np

cdef double ROUNDING = 1e-12  # of a cluster's weight: two halves this close are equal


cdef class Lloyd:
    cdef Points points
    cdef const double[:, ::1] cells
    cdef const double[::1] weights
    cdef const Py_ssize_t[::1] order, starts
    cdef bint is_plain
    cdef const Py_ssize_t[:, ::1] ranked
    cdef Py_ssize_t[::1] chosen, previous, numbers
    cdef double[::1] sizes, passed
    cdef double[:, ::1] centres, scaled, known, counts
    cdef readonly Py_ssize_t count

    def __init__(self, Points points, cells, weights, starts, is_plain, ranked, order, centres):
        self.points, self.cells, self.weights, self.order = points, cells, weights, order
        self.starts, self.is_plain, self.ranked = starts, is_plain, ranked
        self.count, self.centres = len(centres), np.array(centres)
        self.chosen, self.previous = np.zeros((2, points.count), dtype=np.intp)
        self.numbers = np.empty(self.count, dtype=np.intp)
        self.sizes, self.passed = np.empty((2, self.count))
        self.scaled = np.empty((self.count, points.metric.width))
        self.known = np.empty(centres.shape)
        self.counts = np.empty((self.count, starts[len(starts) - 1]))
        self._scale()

    def assign(self, rows):
        cdef Py_ssize_t first = rows.start, stop = rows.stop
        with nogil:
            self._assign(first, stop)

    def update(self):
        cdef bint has_changed
        with nogil:
            has_changed = self._update()
        return has_changed

    def run(self, Py_ssize_t most_rounds):
        cdef Py_ssize_t rounds = 0, work = 0, rows = self.points.count
        cdef bint has_changed = True
        with nogil:
            while has_changed and rounds < most_rounds:
                self._assign(0, rows)
                has_changed = self._update()
                rounds += 1
                check_signals(&work, rows * self.cells.shape[1])
        return rounds

    def result(self):
        parts = [self.centres, self.sizes, self.counts]
        return np.asarray(self.chosen), *[np.asarray(part)[:self.count] for part in parts]

    cdef int _assign(self, Py_ssize_t first, Py_ssize_t stop) except -1 nogil:
        return self.points.find_nearest(
            first, stop, &self.scaled[0, 0], self.count, 0, &self.chosen[0], NULL
        )

    cdef bint _update(self) noexcept nogil:
        cdef bint has_changed = self._renumber()
        cdef Py_ssize_t column
        self._add_up()
        for column in range(self.cells.shape[1]):
            if self.starts[column + 1] > self.starts[column]:
                self._take_modes(column)
            elif self.ranked.shape[0]:
                self._take_medians(column)
            else:
                self._take_means(column)
        self._scale()
        return has_changed

    cdef void _scale(self) noexcept nogil:
        cdef Py_ssize_t cluster
        for cluster in range(self.count):
            self.points.scale(&self.centres[cluster, 0], &self.scaled[cluster, 0])

    cdef bint _renumber(self) noexcept nogil:
        """Drop empty clusters. The next round is compared with the numbers before that."""
        cdef Py_ssize_t row, cluster, changes = 0, left = 0
        cdef Py_ssize_t* chosen = &self.chosen[0]
        cdef Py_ssize_t* previous = &self.previous[0]
        cdef Py_ssize_t* numbers = &self.numbers[0]
        self.numbers[:] = -1
        for row in range(self.points.count):
            changes |= chosen[row] ^ previous[row]
            previous[row] = chosen[row]
            numbers[chosen[row]] = 0
        for cluster in range(self.count):
            if numbers[cluster] == 0:
                numbers[cluster] = left
                left += 1
        if left < self.count:
            for row in range(self.points.count):
                chosen[row] = numbers[chosen[row]]
        self.count = left
        return changes != 0

    cdef void _add_up(self) noexcept nogil:
        cdef Py_ssize_t place, row, cluster, column, slot, width = self.cells.shape[1]
        cdef const double* cells
        cdef double* sums
        cdef double weight, value
        self.centres[:, :] = 0
        self.known[:, :] = 0
        self.counts[:, :] = 0
        self.sizes[:] = 0
        for place in range(self.order.shape[0]):
            row = self.order[place]
            cluster, weight = self.chosen[row], self.weights[row]
            cells, sums = &self.cells[row, 0], &self.centres[cluster, 0]
            self.sizes[cluster] += weight
            if self.is_plain:
                for column in range(width):
                    sums[column] += weight * cells[column]
                continue
            for column in range(width):
                value = cells[column]
                if self.starts[column + 1] > self.starts[column]:
                    slot = self.starts[column + 1] - 1
                    if not isnan(value):
                        slot = self.starts[column] + <Py_ssize_t>value
                    self.counts[cluster, slot] += weight
                elif not isnan(value):
                    sums[column] += weight * value
                    self.known[cluster, column] += weight
        if self.is_plain:
            for cluster in range(self.count):
                for column in range(width):
                    self.known[cluster, column] = self.sizes[cluster]

    cdef void _take_means(self, Py_ssize_t column) noexcept nogil:
        cdef Py_ssize_t cluster
        for cluster in range(self.count):
            self.centres[cluster, column] /= self.known[cluster, column]

    cdef void _take_modes(self, Py_ssize_t column) noexcept nogil:
        """The last slot, of the missing values, wins only if it weighs strictly more."""
        cdef Py_ssize_t cluster, slot, best
        cdef Py_ssize_t first = self.starts[column], last = self.starts[column + 1] - 1
        for cluster in range(self.count):
            best = first
            for slot in range(first + 1, last + 1):
                if self.counts[cluster, slot] > self.counts[cluster, best]:
                    best = slot
            self.centres[cluster, column] = NAN if best == last else best - first

    cdef void _take_medians(self, Py_ssize_t column) noexcept nogil:
        """The midpoint of the values at which half of the weight is reached and is passed."""
        cdef Py_ssize_t place, row, cluster
        cdef double value, before, half
        self.passed[:] = 0
        self.centres[:, column] = NAN
        for place in range(self.ranked.shape[1]):
            row = self.ranked[column, place]
            value, cluster = self.cells[row, column], self.chosen[row]
            if isnan(value):
                break
            before, half = self.passed[cluster], self.known[cluster, column] / 2
            self.passed[cluster] += self.weights[row]
            if before < half * (1 - ROUNDING) <= self.passed[cluster]:
                self.centres[cluster, column] = value
            if before <= half * (1 + ROUNDING) < self.passed[cluster]:
                self.centres[cluster, column] = (self.centres[cluster, column] + value) / 2
