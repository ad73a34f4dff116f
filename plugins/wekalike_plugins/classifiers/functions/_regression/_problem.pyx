"""The shared least squares for LinearRegression: all rows, all columns, and a choice of QR."""

from libc.stdint cimport int32_t

from wekalike_plugins.common.regression.cholesky cimport solve_in_place
from wekalike_plugins.common.regression.least_squares cimport Fit, LeastSquares

import numpy as np


cdef class Problem(LeastSquares):
    def __init__(self, cells, weights, double ridge):
        cdef Py_ssize_t count = len(cells), width = cells.shape[1] - 1
        cdef int32_t[::1] places = np.arange(max(count, width), dtype=np.int32)
        LeastSquares.__init__(self, cells, weights, ridge, width)
        with nogil:
            self.load(&places[0], count, &places[0], width)

    def moments(self):
        cdef Py_ssize_t size = self.width + 1
        return np.array(<double[:size]>self.means), np.array(<double[:size]>self.deviations)

    def chosen_fit(self, bint keeps_collinear, bint prunes, bint greedy):
        with nogil:
            self.fit_all()
            if not keeps_collinear:
                self.drop_collinear(True)
            if prunes:
                self.prune(greedy)
        slopes = np.array([self.fit.slopes[place] for place in range(self.fit.size)])
        return _columns(&self.fit), slopes, self.fit.intercept, self.squared_error(&self.fit)


cdef class ProblemByQr(Problem):
    cdef object triangle  # stands for the rows in every fit

    cdef int summarise(self) except -1 nogil:
        with gil:
            self.triangle = np.linalg.qr(self._standardised(), mode="r")
        return 0

    cdef int solve(self, Fit* fit) except -1 nogil:
        with gil:
            return self._solve(fit)

    cdef _standardised(self):
        result = np.empty((self.count, self.width + 1))
        cdef double[:, ::1] cells = result
        cdef Py_ssize_t row
        for row in range(self.count):
            self.standardise(row, &cells[row, 0])
        result[:, [column for column in range(self.width) if not self.varies(column)]] = 0
        return result

    cdef int _solve(self, Fit* fit) except -1:
        cdef Py_ssize_t place, size = fit.size
        columns = np.append(_columns(fit), self.width)
        penalty = np.sqrt(self.ridge) * np.eye(size, size + 1)
        triangle = np.linalg.qr(np.vstack([self.triangle[:, columns], penalty]), mode="r")
        if not triangle.diagonal()[:size].all():
            return False
        slopes = np.linalg.solve(triangle[:size, :size], triangle[:size, size])
        for place in range(size):
            fit.slopes[place] = slopes[place]
        return True


cdef _columns(const Fit* fit):
    return np.array([fit.columns[place] for place in range(fit.size)], dtype=np.intp)


def solve(double[:, ::1] upper, target):
    result = np.array(target)
    cdef double[::1] solution = result, scratch = np.empty(upper.shape[0])
    if solve_in_place(&upper[0, 0], &solution[0], upper.shape[0], &scratch[0]):
        return result
    return None
