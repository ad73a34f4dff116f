"""What a logistic model says of some rows, and how wrong that is."""

from libc.math cimport fabs

from wekalike.native.log cimport java_log
from wekalike.native.memory cimport Workspace
from wekalike.native.simd cimport simd_level

import numpy as np

from wekalike.plugin import SparseCells
from wekalike_plugins.common.aligned import aligned_zeros, padded


cdef double* vector_zeros(Workspace owner, Py_ssize_t count) except NULL:
    """Aligned for the widest vectors. A small node boosts in less time than arrays take to make."""
    cdef size_t address = <size_t>owner.allocate_zeros(count + 8, sizeof(double))
    return <double*>((address + 63) // 64 * 64)


cdef class ScoredRows(Workspace):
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
        self.used_columns = <ptrdiff_t*>self.allocate(cells.shape[1], sizeof(ptrdiff_t))
        cdef Py_ssize_t stride = padded(count)
        self.batch = Batch(
            cells=NULL,
            rows=NULL,
            starts=NULL,
            places=NULL,
            width=cells.shape[1],
            count=count,
            classes=classes,
            stride=stride,
            targets=vector_zeros(self, stride),
            weights=vector_zeros(self, stride),
            scores=vector_zeros(self, classes * stride),
            probabilities=vector_zeros(self, classes * stride),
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

    def write_probabilities(
        self,
        const double[:, :, ::1] lines,
        const Py_ssize_t[::1] columns,
        double[:, ::1] result,
        const Py_ssize_t[::1] places,
    ):
        cdef Py_ssize_t line, place, label, count = columns.shape[0]
        cdef Batch batch = self.batch
        cdef ptrdiff_t* listed = <ptrdiff_t*>self.allocate(count, sizeof(ptrdiff_t))
        with nogil:
            for line in range(count):
                listed[line] = line
            score_at(self.level, &batch, &lines[0, 0, 0], listed, <ptrdiff_t*>&columns[0], count)
            for place in range(batch.count):
                for label in range(batch.classes):
                    result[places[place], label] = batch.probabilities[label * batch.stride + place]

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
        score_at(
            self.level, &self.batch, &lines[0, 0, 0], self.used_columns, self.used_columns, used
        )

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
