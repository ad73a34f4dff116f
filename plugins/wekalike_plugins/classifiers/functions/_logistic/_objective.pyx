"""The penalised negative log-likelihood of multinomial logistic regression, and its gradient.

Every sum keeps WEKA's order. Scores take a vector lane per row and gradients one per column, so the
rows are held twice, in a layout for each.
"""

cimport cython
from libc.math cimport log  # Faster than Java's, and the loss's sum absorbs their rare last bit.

from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level
from wekalike_plugins.common.vectors.rows cimport Terms, add_products, exponentiate

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros

cdef enum:
    LANES = 32  # rows in a tile
    STRIDE = 8  # columns are padded to a multiple of this
    ROWS_AT_ONCE = 8

cdef double LEAST_EXPONENT = -600  # exp of anything less is lost in every sum all the same


cdef struct Problem:
    Py_ssize_t rows
    Py_ssize_t width  # columns, the intercept's included
    Py_ssize_t padded_width  # of `by_row` and `gradient`
    Py_ssize_t scored  # classes, but for the last
    const double* by_row  # row, padded column
    const double* tiles  # tile, column, lane
    const Py_ssize_t* labels  # by row, as is the next
    const double* weights
    const double* point  # class, column
    double* scores  # tile, class, lane
    double* shares  # class, lane: one tile's weighted probabilities
    double* gradient  # class, padded column
    double loss  # without the penalty
    int level  # of the vector instructions


cdef inline void _add_exponentials(
    int level, double* log_sums, const double* scores
) noexcept nogil:
    cdef double factors[LANES]
    cdef Py_ssize_t lane
    cdef double larger
    for lane in range(LANES):
        larger = max(log_sums[lane], scores[lane])
        factors[lane] = max(min(log_sums[lane], scores[lane]) - larger, LEAST_EXPONENT)
        log_sums[lane] = larger
    exponentiate(level, factors, LANES, 1)
    for lane in range(LANES):
        if 1 + factors[lane] != 1:
            log_sums[lane] += log(1 + factors[lane])


cdef inline void _measure_loss(Problem* problem) noexcept nogil:
    cdef double log_sums[LANES]
    cdef Py_ssize_t label, lane, first = 0, width = problem.width
    cdef double* scores
    cdef double own_score, loss = 0
    while first < problem.rows:
        scores = problem.scores + first * problem.scored
        for lane in range(LANES):
            log_sums[lane] = 0
        for label in range(problem.scored):
            add_products(
                problem.level, problem.tiles + first * width, LANES,
                Terms(NULL, problem.point + label * width, width, 0), scores + label * LANES, LANES,
            )
            _add_exponentials(problem.level, log_sums, scores + label * LANES)
        for lane in range(min(<Py_ssize_t>LANES, problem.rows - first)):
            label = problem.labels[first + lane]
            own_score = scores[label * LANES + lane] if label < problem.scored else 0
            loss -= problem.weights[first + lane] * (own_score - log_sums[lane])
        first += LANES
    problem.loss = loss


cdef inline void _weigh_classes(Problem* problem, Py_ssize_t first) noexcept nogil:
    cdef const double* scores = problem.scores + first * problem.scored
    cdef double largest[LANES]
    cdef double totals[LANES]
    cdef double terms[LANES]
    cdef double* shares
    cdef Py_ssize_t label, lane
    for lane in range(LANES):
        largest[lane] = scores[lane]
    for label in range(1, problem.scored):
        for lane in range(LANES):
            largest[lane] = max(largest[lane], scores[label * LANES + lane])
    for lane in range(LANES):
        totals[lane] = largest[lane]
    exponentiate(problem.level, totals, LANES, -1)
    for label in range(problem.scored):
        for lane in range(LANES):
            terms[lane] = max(scores[label * LANES + lane] - largest[lane], LEAST_EXPONENT)
        exponentiate(problem.level, terms, LANES, 1)
        for lane in range(LANES):
            totals[lane] += terms[lane]
            problem.shares[label * LANES + lane] = terms[lane]
    for label in range(problem.scored):
        shares = problem.shares + label * LANES
        for lane in range(LANES):
            shares[lane] = problem.weights[first + lane] * (shares[lane] / totals[lane])


cdef inline void _add_rows(
    const Problem* problem, Py_ssize_t first, Py_ssize_t label, const double* row_shares
) noexcept nogil:
    """What ROWS_AT_ONCE rows add to one class's gradient."""
    cdef Py_ssize_t row, column, width = problem.padded_width
    cdef double* gradient = problem.gradient + label * width
    cdef const double* cells = problem.by_row + first * width
    cdef double shares[ROWS_AT_ONCE]
    cdef double own_weights[ROWS_AT_ONCE]
    cdef double total, cell
    for row in range(ROWS_AT_ONCE):
        shares[row] = row_shares[row]
        own_weights[row] = problem.weights[first + row] * (problem.labels[first + row] == label)
    for column in range(width):
        total = gradient[column]
        for row in range(ROWS_AT_ONCE):
            cell = cells[row * width + column]
            total = (total + shares[row] * cell) - own_weights[row] * cell
        gradient[column] = total


cdef inline void _measure_gradient(Problem* problem) noexcept nogil:
    cdef Py_ssize_t label, group, lane, first = 0
    while first < problem.rows:
        _weigh_classes(problem, first)
        for label in range(problem.scored):
            for group in range(LANES // ROWS_AT_ONCE):
                lane = group * ROWS_AT_ONCE
                _add_rows(problem, first + lane, label, problem.shares + label * LANES + lane)
        first += LANES


cdef inline void _measure(Problem* problem) noexcept nogil:
    if problem.gradient:
        _measure_gradient(problem)
    else:
        _measure_loss(problem)


cdef avx2_void _measure_avx2(Problem* problem) noexcept nogil:
    _measure(problem)


cdef avx512_void _measure_avx512(Problem* problem) noexcept nogil:
    _measure(problem)


@cython.final
cdef class Objective:
    cdef Problem problem
    cdef double[:, ::1] by_row
    cdef double[:, :, ::1] tiles
    cdef Py_ssize_t[::1] labels
    cdef double[::1] weights, scores, shares
    cdef const double[:, ::1] point
    cdef double ridge

    def __init__(
        self, const double[:, ::1] columns, labels, weights, Py_ssize_t classes, double ridge
    ):
        cdef Py_ssize_t row, column, rows = columns.shape[1], width = columns.shape[0] + 1
        cdef Py_ssize_t padded_rows = (rows + LANES - 1) // LANES * LANES
        cdef Py_ssize_t padded_width = (width + STRIDE - 1) // STRIDE * STRIDE
        cdef double cell
        self.by_row = aligned_zeros((padded_rows, padded_width))
        self.tiles = aligned_zeros((padded_rows // LANES, width, LANES))
        with nogil:
            for row in range(rows):
                for column in range(width):
                    cell = columns[column - 1, row] if column else 1
                    self.by_row[row, column] = cell
                    self.tiles[row // LANES, column, row % LANES] = cell
        self.labels = np.resize(labels, padded_rows)
        self.weights = np.append(weights, np.zeros(padded_rows - rows))
        self.scores = np.empty(padded_rows * (classes - 1))
        self.shares = np.empty(LANES * (classes - 1))
        self.ridge = ridge
        self.problem = Problem(
            rows, width, padded_width, classes - 1, &self.by_row[0, 0], &self.tiles[0, 0, 0],
            &self.labels[0], &self.weights[0], NULL, &self.scores[0], &self.shares[0], NULL, 0,
            simd_level(),
        )

    def value(self, point):
        cdef Py_ssize_t label, column
        self.point = point.reshape(self.problem.scored, self.problem.width)
        self.problem.point = &self.point[0, 0]
        self._run(NULL)
        cdef double value = self.problem.loss
        for label in range(self.problem.scored):
            for column in range(1, self.problem.width):
                value += self.ridge * self.point[label, column] * self.point[label, column]
        return value

    def gradient(self):
        cdef Py_ssize_t label, column
        result = np.zeros((self.problem.scored, self.problem.padded_width))
        cdef double[:, ::1] gradient = result
        self._run(&gradient[0, 0])
        for label in range(self.problem.scored):
            for column in range(1, self.problem.width):
                gradient[label, column] += 2 * self.ridge * self.point[label, column]
        return result[:, :self.problem.width].flatten()

    cdef void _run(self, double* gradient) noexcept:
        self.problem.gradient = gradient
        with nogil:
            if self.problem.level == SIMD_AVX512:
                _measure_avx512(&self.problem)
            elif self.problem.level == SIMD_AVX2:
                _measure_avx2(&self.problem)
            else:
                _measure(&self.problem)


def probabilities(
    const double[:, ::1] scores, const unsigned char[::1] allowed, double[:, ::1] result
):
    cdef Py_ssize_t row, label, rival, rows = result.shape[0], scored = scores.shape[0]
    if not allowed.shape[0] == result.shape[1] == scored + 1 or scores.shape[1] < rows:
        raise ValueError("the coefficients do not fit the classes")
    cdef double[::1] zeros = np.zeros(rows), terms = np.empty(rows), totals = np.empty(rows)
    cdef const double* own
    cdef const double* other
    cdef int level = simd_level()
    with nogil:
        for label in range(scored + 1):
            own = &scores[label, 0] if label < scored else &zeros[0]
            totals[:] = 0
            for rival in range(scored + 1):
                if not allowed[rival]:
                    continue
                other = &scores[rival, 0] if rival < scored else &zeros[0]
                for row in range(rows):
                    terms[row] = 1 if rival == label else other[row] - own[row]
                if rival != label:
                    exponentiate(level, &terms[0], rows, 1)
                for row in range(rows):
                    totals[row] += terms[row]
            for row in range(rows):
                result[row, label] = 1 / totals[row] if allowed[label] else 0
