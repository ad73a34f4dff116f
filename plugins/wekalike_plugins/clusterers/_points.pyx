"""Rows that are scaled and laid out in tiles, to be compared with a few points at a time."""

from libc.math cimport floor, isnan

from wekalike.native.signals cimport check_signals
from wekalike.native.simd cimport simd_level

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros


cdef class Points:
    def __init__(self, const double[:, ::1] cells, columns, nominal, scaling, bint squares):
        cdef Py_ssize_t row, column, width = len(columns)
        cdef double[::1] scaled = np.empty(width)
        self.count, self.columns, self.scaling = cells.shape[0], columns, scaling
        self.kinds = np.where(nominal, LABELS, NUMBERS).astype(np.uint8)
        self.tiles = aligned_zeros(((self.count + TILE_ROWS - 1) // TILE_ROWS, width, TILE_ROWS))
        self.metric = Metric(
            width, &self.kinds[0], &self.scaling[2, 0], &self.scaling[3, 0], squares
        )
        self.level = simd_level()
        with nogil:
            for row in range(self.count):
                self.scale(&cells[row, 0], &scaled[0])
                for column in range(width):
                    self.tiles[row // TILE_ROWS, column, row % TILE_ROWS] = scaled[column]
                    if isnan(scaled[column]) and self.kinds[column] == NUMBERS:
                        self.kinds[column] = NUMBERS_WITH_GAPS

    def nearest(self, const double[:, ::1] cells, double divisor=0):
        cdef Py_ssize_t point, count = cells.shape[0]
        cdef double[:, ::1] points = np.empty((count, self.metric.width))
        cdef Py_ssize_t[::1] nearest = np.empty(self.count, dtype=np.intp)
        cdef double[::1] sums = np.empty(self.count)
        with nogil:
            for point in range(count):
                self.scale(&cells[point, 0], &points[point, 0])
            self.find_nearest(0, self.count, &points[0, 0], count, divisor, &nearest[0], &sums[0])
        return nearest.base, sums.base

    cdef void scale(self, const double* row, double* scaled) noexcept nogil:
        cdef Py_ssize_t column
        cdef double value
        for column in range(self.metric.width):
            value = row[self.columns[column]]
            if self.kinds[column] == LABELS:
                scaled[column] = floor(value)  # A mean of rows has labels with fractions.
            else:
                scaled[column] = (value - self.scaling[0, column]) / self.scaling[1, column]

    cdef int find_nearest(
        self, Py_ssize_t first, Py_ssize_t stop, const double* points, Py_ssize_t count,
        double divisor, Py_ssize_t* nearest, double* sums,
    ) except -1 nogil:
        """For the rows of the tiles from that of row `first` on, and before row `stop`."""
        cdef double chosen[TILE_ROWS]
        cdef double least[TILE_ROWS]
        cdef Py_ssize_t tile, lane, work = 0
        for tile in range(first // TILE_ROWS, (stop + TILE_ROWS - 1) // TILE_ROWS):
            nearest_at(
                self.level, &self.metric, &self.tiles[tile, 0, 0], points, count, divisor, chosen,
                least,
            )
            for lane in range(min(<Py_ssize_t>TILE_ROWS, stop - tile * TILE_ROWS)):
                nearest[tile * TILE_ROWS + lane] = <Py_ssize_t>chosen[lane]
                if sums != NULL:
                    sums[tile * TILE_ROWS + lane] = least[lane]
            check_signals(&work, count * self.metric.width)
        return 0
