"""Regressions on sparse columns, with the result that dense ones give, to the bit.

The exact sums run over the zeros too, and their rounding decides between columns that tie. So sums
over the listed cells only bound each column's gain, and the few columns that may be the best are
written out and fitted as dense ones.
"""

cimport cython
from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY, NAN, fabs, sqrt
from libc.string cimport memset

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros

cdef enum:
    VECTOR = 8  # Rows of cells are padded to this.
    BLOCK = 32  # columns that are written out together


@cython.final
cdef class ColumnScreen:
    """For a sparse batch, which must outlive it."""

    def __init__(self, ScoredRows scored):
        self.batch, self.level = &scored.batch, scored.level
        self.fit_places = np.empty(scored.batch.count, dtype=np.intp)
        self.block = aligned_zeros((scored.batch.count * BLOCK + 1,))
        self.results = aligned_zeros((3, BLOCK))

    cdef void fit_candidates(self, const Regressions* fit) noexcept nogil:
        """For one class with centred responses. A column that cannot be the best loses NaN."""
        cdef Py_ssize_t[BLOCK] candidates
        cdef Py_ssize_t place, column, count = 0
        for place in range(self.batch.count):
            self.fit_places[place] = -1
        for place in range(fit.count):
            self.fit_places[fit.rows[place]] = place
        cdef double to_reach = self._bound_gains(fit)
        for column in range(fit.columns):
            if fit.losses[column] < to_reach:
                fit.losses[column] = NAN
                continue
            candidates[count] = column
            count += 1
            if count == BLOCK:
                self._fit_block(fit, candidates, count)
                count = 0
        if count:
            self._fit_block(fit, candidates, count)

    cdef double _bound_gains(self, const Regressions* fit) noexcept nogil:
        """Put the most that each column gains in `losses`; return the least that the best does."""
        cdef double rounding = 8 * (fit.count + 8) * DBL_EPSILON  # of either way to sum, at most
        cdef double whole_variation = fit.response_variations[0], all_responses = 0, assured = 0
        cdef double value, total, squares, products, mean, variation, covariation, slack
        cdef Py_ssize_t column, entry, fit_place
        for fit_place in range(fit.count):
            all_responses += fit.responses[fit_place]
        for column in range(fit.columns):
            total = squares = products = 0
            for entry in range(self.batch.starts[column], self.batch.starts[column + 1]):
                value = self.batch.cells[entry]
                fit_place = self.fit_places[self.batch.places[entry]]
                if fit_place >= 0:
                    total += fit.weights[fit_place] * value
                    squares += fit.weights[fit_place] * value * value
                    products += fit.responses[fit_place] * value
            fit.losses[column] = -INFINITY if squares == 0 else INFINITY
            mean = total / fit.total_weights[0]
            variation = squares - mean * total
            if variation > rounding * squares:
                covariation = fabs(products - mean * all_responses)
                slack = 2 * rounding * sqrt(whole_variation) * sqrt(squares)
                fit.losses[column] = _gain(covariation + slack, variation - rounding * squares)
                assured = max(assured, _gain(covariation - slack, variation + rounding * squares))
        return assured - rounding * whole_variation

    cdef void _fit_block(
        self, const Regressions* fit, const Py_ssize_t* columns, Py_ssize_t count
    ) noexcept nogil:
        cdef Regressions dense = fit[0]
        cdef Py_ssize_t lane
        dense.cells, dense.rows = &self.block[0], self.batch.rows
        dense.columns, dense.width = count, (count + VECTOR - 1) // VECTOR * VECTOR
        dense.means, dense.slopes = &self.results[0, 0], &self.results[1, 0]
        dense.losses = &self.results[2, 0]
        memset(&self.block[0], 0, fit.count * dense.width * sizeof(double))
        for lane in range(count):
            self._densify(columns[lane], &self.block[lane], dense.width)
        fit_columns_at(self.level, &dense)
        for lane in range(count):
            fit.means[columns[lane]] = dense.means[lane]
            fit.slopes[columns[lane]] = dense.slopes[lane]
            fit.losses[columns[lane]] = dense.losses[lane]

    cdef void _densify(self, Py_ssize_t column, double* cells, Py_ssize_t width) noexcept nogil:
        cdef Py_ssize_t entry, fit_place
        for entry in range(self.batch.starts[column], self.batch.starts[column + 1]):
            fit_place = self.fit_places[self.batch.places[entry]]
            if fit_place >= 0:
                cells[fit_place * width] = self.batch.cells[entry]


cdef inline double _gain(double covariation, double variation) noexcept nogil:
    return covariation * (covariation / variation) if covariation > 0 else 0
