"""A positive definite matrix held as L D L', which stays so under changes of rank one.

The recurrences are those of Gill, Golub, Murray and Saunders (1974), Methods for Modifying Matrix
Factorizations.
"""

cimport cython
from libc.math cimport sqrt

from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level

import numpy as np

NEGLIGIBLE = 2.0 ** -26
cdef double LEAST_GROWTH = NEGLIGIBLE


cdef struct Sweep:
    # Takes column * scale * pivot from the rest of a vector; the column then gains factor * rest.
    double* column
    double* rest
    Py_ssize_t count
    double scale
    double pivot
    double factor


cdef inline void _eliminate(Sweep sweep) noexcept nogil:
    cdef Py_ssize_t place
    if sweep.factor == 0:
        for place in range(sweep.count):
            sweep.rest[place] -= sweep.column[place] * sweep.scale * sweep.pivot
    else:
        for place in range(sweep.count):
            sweep.rest[place] -= sweep.column[place] * sweep.scale * sweep.pivot
            sweep.column[place] += sweep.factor * sweep.rest[place]


cdef avx2_void _eliminate_avx2(Sweep sweep) noexcept nogil:
    _eliminate(sweep)


cdef avx512_void _eliminate_avx512(Sweep sweep) noexcept nogil:
    _eliminate(sweep)


@cython.final
cdef class Curvature:
    cdef Py_ssize_t size
    cdef double[::1] lower  # what is below L's unit diagonal, column after column
    cdef double[::1] diagonal
    cdef int level

    def __init__(self, Py_ssize_t size):
        self.size = size
        self.lower = np.zeros(size * (size - 1) // 2 + 1)
        self.diagonal = np.ones(size)
        self.level = simd_level()

    def solve(self, target):
        result = np.array(target)
        cdef double[::1] solution = result
        cdef const double* column
        cdef Py_ssize_t place, row
        cdef double value
        with nogil:
            # L and D are solved as one matrix, which rounds as WEKA does.
            for place in range(self.size):
                solution[place] /= self.diagonal[place]
                self._sweep(place, &solution[0], solution[place], 0, self.diagonal[place])
            for place in range(self.size - 1, -1, -1):
                column = self._column(place) - (place + 1)
                value = solution[place]
                for row in range(place + 1, self.size):
                    value -= column[row] * solution[row]
                solution[place] = value
        return result

    def add(self, double scale, vector):
        cdef double[::1] rest = np.array(vector), pivots = np.array(vector)
        with nogil:
            if scale > 0:
                self._grow(scale, &rest[0])
            else:
                self._shrink(scale, &rest[0], &pivots[0])

    cdef inline double* _column(self, Py_ssize_t place) noexcept nogil:
        return &self.lower[place * (2 * self.size - place - 1) // 2]

    cdef void _sweep(
        self, Py_ssize_t place, double* vector, double pivot, double factor, double scale=1
    ) noexcept nogil:
        cdef Sweep sweep = Sweep(
            self._column(place), vector + place + 1, self.size - place - 1, scale, pivot, factor
        )
        if self.level == SIMD_AVX512:
            _eliminate_avx512(sweep)
        elif self.level == SIMD_AVX2:
            _eliminate_avx2(sweep)
        else:
            _eliminate(sweep)

    cdef void _grow(self, double scale, double* rest) noexcept nogil:
        cdef Py_ssize_t place
        cdef double pivot, old, new
        for place in range(self.size):
            pivot, old = rest[place], self.diagonal[place]
            new = old + scale * pivot * pivot
            self.diagonal[place] = new
            self._sweep(place, rest, pivot, pivot * scale / new)
            scale *= old / new

    cdef void _shrink(self, double scale, double* rest, double* pivots) noexcept nogil:
        cdef Py_ssize_t place
        cdef double remaining = 0, own, sigma, theta, growth, rho, root
        for place in range(self.size):
            self._sweep(place, pivots, pivots[place], 0)
            remaining += pivots[place] * pivots[place] / self.diagonal[place]
        sigma = scale / (1 + sqrt(max(0, 1 + scale * remaining)))
        for place in range(self.size):
            own = pivots[place] * pivots[place] / self.diagonal[place]
            theta = 1 + sigma * own
            remaining = max(0, remaining - own)
            growth = sigma * sigma * own * remaining
            if place < self.size - 1:
                growth = max(growth, LEAST_GROWTH)
            rho = theta * theta + growth
            self.diagonal[place] *= rho
            self._sweep(place, rest, pivots[place], scale * pivots[place] / self.diagonal[place])
            scale /= rho
            root = sqrt(rho)
            sigma *= (1 + root) / (root * (theta + root))
