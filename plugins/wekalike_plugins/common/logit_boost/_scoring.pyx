"""What a logistic model says of some rows, and how wrong that is."""

from libc.math cimport fabs

from wekalike.native.log cimport java_log
from wekalike.native.simd cimport simd_level

import numpy as np

from wekalike.plugin import SparseCells
from wekalike_plugins.common.aligned import aligned_zeros, padded


cdef class ScoredRows:
    def __init__(
        self,
        cells,
        rows,
        Py_ssize_t classes,
        const double[::1] targets=None,
        const double[::1] weights=None,
    ):
        cdef const Py_ssize_t[::1] sources = rows
        cdef Py_ssize_t place, count = sources.shape[0]
        self.level = simd_level()
        self.used_columns = np.empty(cells.shape[1], dtype=np.intp)
        self.buffer = aligned_zeros((2 + 2 * classes, padded(count)))
        self.batch = Batch(
            cells=NULL,
            rows=NULL,
            starts=NULL,
            places=NULL,
            width=cells.shape[1],
            count=count,
            classes=classes,
            stride=self.buffer.shape[1],
            targets=&self.buffer[0, 0],
            weights=&self.buffer[1, 0],
            scores=&self.buffer[2, 0],
            probabilities=&self.buffer[2 + classes, 0],
        )
        if isinstance(cells, SparseCells):
            self._read_sparse(cells.take(rows).transposed())
        else:
            self._read_dense(cells, rows)
        self.batch.rows = <const ptrdiff_t*>&self.rows[0]
        if targets is not None:
            for place in range(count):
                self.batch.targets[place] = targets[sources[place]]
                self.batch.weights[place] = weights[sources[place]]

    cdef _read_dense(self, const double[:, ::1] cells, rows):
        self.cells, self.rows = cells, rows
        self.batch.cells = &cells[0, 0]

    cdef _read_sparse(self, by_column):
        cdef const Py_ssize_t[::1] starts = by_column.starts
        cdef const int32_t[::1] places = by_column.columns
        cdef const double[::1] values = by_column.values
        self.cells, self.rows = by_column, np.arange(self.batch.count)
        self.batch.starts = <const ptrdiff_t*>&starts[0]
        self.batch.places, self.batch.cells = &places[0], &values[0]

    def probabilities(self, const double[:, :, ::1] lines):
        cdef Py_ssize_t classes = self.batch.classes
        with nogil:
            self.score(lines)
        return np.asarray(self.buffer[2 + classes:, :self.batch.count]).T

    def errors(self, const double[:, :, ::1] lines):
        cdef double weight
        with nogil:
            self.score(lines)
            weight = self.wrong_weight()
        return weight

    def working_values(self, const double[:, :, ::1] lines):
        values = aligned_zeros((2, self.batch.classes, self.batch.stride))
        cdef double[:, :, ::1] view = values
        with nogil:
            self.score(lines)
            working_values_at(self.level, &self.batch, &view[0, 0, 0], &view[1, 0, 0])
        return tuple(values[:, :, :self.batch.count])

    cdef void score(self, const double[:, :, ::1] lines) noexcept nogil:
        cdef Py_ssize_t column, label, used = 0
        for column in range(lines.shape[0]):
            for label in range(self.batch.classes):
                if lines[column, 0, label] != 0 or lines[column, 1, label] != 0:
                    self.used_columns[used] = column
                    used += 1
                    break
        score_at(self.level, &self.batch, &lines[0, 0, 0], <ptrdiff_t*>&self.used_columns[0], used)

    cdef double wrong_weight(self) noexcept nogil:
        cdef const double* probabilities = self.batch.probabilities
        cdef Py_ssize_t place, label, best
        cdef double probability, highest, weight = 0
        for place in range(self.batch.count):
            best, highest = 0, probabilities[place]
            for label in range(1, self.batch.classes):
                probability = probabilities[label * self.batch.stride + place]
                if probability > highest:
                    best, highest = label, probability
            if best != <Py_ssize_t>self.batch.targets[place]:
                weight += self.batch.weights[place]
        return weight

    cdef double total_weight(self) noexcept nogil:
        cdef Py_ssize_t place
        cdef double weight = 0
        for place in range(self.batch.count):
            weight += self.batch.weights[place]
        return weight

    cdef double absolute_error(self) noexcept nogil:
        cdef const double* probabilities = self.batch.probabilities
        cdef Py_ssize_t place, label, target
        cdef double distance, error = 0
        for place in range(self.batch.count):
            target, distance = <Py_ssize_t>self.batch.targets[place], 0
            for label in range(self.batch.classes):
                distance += fabs(
                    probabilities[label * self.batch.stride + place] - (label == target)
                )
            error += (self.batch.weights[place] * distance) / self.batch.classes
        return error

    cdef double log_loss(self) noexcept nogil:
        """Without the weights of the rows."""
        cdef Py_ssize_t place, target
        cdef double loss = 0
        for place in range(self.batch.count):
            target = <Py_ssize_t>self.batch.targets[place]
            loss -= java_log(self.batch.probabilities[target * self.batch.stride + place])
        return loss
