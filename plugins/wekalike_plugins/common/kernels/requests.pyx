"""Kernel values among training rows, asked for in the order that decides WEKA's counts."""

cimport cython

from wekalike.native.bits cimport prefetch
from wekalike.native.signals cimport check_signals
from wekalike.native.simd cimport simd_level
from wekalike_plugins.common.kernels.cache cimport (
    FULL_CACHE,
    MOST_PACKED_TAG,
    NO_CACHE,
    PLACES,
    Key,
    Origin,
    key_of,
    look_up,
    request,
)
from wekalike_plugins.common.kernels.products cimport COSINE, argument, finish, read_formula

import numpy as np

cdef enum:
    KEYS_AHEAD = 24  # A bucket is seldom in the processor's nearer caches.


@cython.final
cdef class CachedKernel:
    def __init__(self, Rows rows, formula, Py_ssize_t buckets):
        cdef Py_ssize_t count = rows.count
        self.rows, self.formula, self.level = rows, read_formula(formula), simd_level()
        self.keys = np.zeros((count + KEYS_AHEAD, 2), dtype=np.uint32)
        self.cache.buckets = buckets
        if buckets > 0:
            tags, remainders = np.divmod(np.arange(count) * count, buckets)
            self.cache_origins = np.column_stack([remainders, tags + 1]).astype(np.uint32)
            self.cache.is_packed = count * count // buckets < MOST_PACKED_TAG
            words = min(buckets, count * count) * (1 if self.cache.is_packed else PLACES)
            self.cache_places = np.zeros(words, dtype=np.uint64)
            self.cache.origins = <const Origin*>&self.cache_origins[0, 0]
            self.cache.places = &self.cache_places[0]

    def counts(self):
        if self.cache.buckets == FULL_CACHE:
            return self.rows.count * (self.rows.count + 1) // 2, self.requests
        evaluations = self.requests if self.cache.buckets == NO_CACHE else self.cache.misses
        return evaluations, self.requests - evaluations

    cdef int check_signals(self) except -1 nogil:
        check_signals(&self.work_done, (self.requests - self.counted_requests) // 4)
        self.counted_requests = self.requests
        return 0

    cdef Pair pair(self, int32_t first, int32_t second) noexcept nogil:
        cdef const double* squares = &self.rows.squares[0]
        cdef double values[3]
        cdef double product = self.rows.product(first, second)
        values[0] = _fetch(&self.cache, &self.formula, squares, first, first, squares[first])
        values[1] = _fetch(&self.cache, &self.formula, squares, first, second, product)
        values[2] = _fetch(&self.cache, &self.formula, squares, second, second, squares[second])
        self.requests += 3
        finish(&self.formula, values, 3, self.level)
        if self.formula.shape == COSINE:
            values[0] = values[2] = 1
        return Pair(first, second, values[0], values[1], values[2])

    cdef void with_members(self, int32_t row, RowList others, double* values) noexcept nogil:
        """The row's value with each member, in the order of the list."""
        cdef Cache cache = self.cache  # Local copies can stay in registers.
        cdef Formula formula = self.formula
        cdef const double* squares = &self.rows.squares[0]
        cdef const int32_t* members = others.members
        cdef Key* keys = <Key*>&self.keys[0, 0]
        cdef double own = squares[row], other
        cdef Py_ssize_t place, count = others.count
        others.products(self.rows.row(row), values)
        if not cache.is_packed:
            for place in range(count):
                values[place] = _fetch(
                    &cache, &formula, squares, row, members[place], values[place]
                )
        else:
            for place in range(count):
                keys[place] = key_of(&cache, row, members[place])
            for place in range(count):
                prefetch(cache.places + keys[place + KEYS_AHEAD].bucket)
                other = squares[members[place]]
                if look_up(&cache, keys[place]):
                    values[place] = argument(&formula, other, values[place], own)
                else:
                    values[place] = argument(&formula, own, values[place], other)
        self.cache.misses = cache.misses
        self.requests += count
        finish(&self.formula, values, count, self.level)
        if formula.shape == COSINE and own == 0:
            for place in range(count):
                if members[place] == row:
                    values[place] = 1

    cdef void with_other_members(
        self, Pair pair, RowList others, double* first_values, double* second_values
    ) noexcept nogil:
        """The values of both rows of a pair with each member. Those with the two are not set."""
        cdef Cache cache = self.cache
        cdef Formula formula = self.formula
        cdef const double* squares = &self.rows.squares[0]
        cdef const int32_t* members = others.members
        cdef Py_ssize_t place, count = others.count, asked = 0
        cdef int32_t row
        others.products(self.rows.row(pair.first), first_values)
        others.products(self.rows.row(pair.second), second_values)
        for place in range(count):
            row = members[place]
            if row != pair.first and row != pair.second:
                first_values[place] = _fetch(
                    &cache, &formula, squares, pair.first, row, first_values[place]
                )
                second_values[place] = _fetch(
                    &cache, &formula, squares, pair.second, row, second_values[place]
                )
                asked += 2
        self.cache.misses = cache.misses
        self.requests += asked
        finish(&self.formula, first_values, count, self.level)
        finish(&self.formula, second_values, count, self.level)


cdef inline double _fetch(
    Cache* cache, const Formula* formula, const double* squares, int32_t first, int32_t second,
    double product,
) noexcept nogil:
    """Ask the cache for a pair; return what `finish` makes its kernel value from."""
    if request(cache, first, second):
        first, second = second, first
    return argument(formula, squares[first], product, squares[second])
