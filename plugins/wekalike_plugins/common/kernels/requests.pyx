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
    touch,
)
from wekalike_plugins.common.kernels.products cimport (
    COSINE,
    POLYNOMIAL,
    argument,
    finish,
    read_formula,
)

import numpy as np


@cython.final
cdef class CachedKernel:
    def __init__(self, Rows rows, formula, Py_ssize_t buckets):
        cdef Py_ssize_t count = rows.count
        self.rows, self.formula, self.level = rows, read_formula(formula), simd_level()
        self.keys = np.zeros((2 * count, 2), dtype=np.uint32)
        self.turned = np.zeros(2 * count, dtype=np.uint8)
        self.cache.buckets, self.cache.rows = buckets, count
        if count * count <= PLACES * buckets:
            self.cache_table = np.zeros(count * count, dtype=np.uint8)
            self.cache.table = &self.cache_table[0]
        elif buckets > 0:
            tags, remainders = np.divmod(np.arange(count) * count, buckets)
            self.cache_origins = np.column_stack([remainders, tags + 1]).astype(np.uint32)
            self.cache.is_packed = count * count // buckets < MOST_PACKED_TAG
            words = buckets * (1 if self.cache.is_packed else PLACES)
            self.cache_places = np.zeros(words, dtype=np.uint64)
            self.cache.origins = <const Origin*>&self.cache_origins[0, 0]
            self.cache.places = &self.cache_places[0]

    def counts(self):
        if self.cache.buckets == FULL_CACHE:
            return self.rows.count * (self.rows.count + 1) // 2, self.requests
        evaluations = self.requests if self.cache.buckets == NO_CACHE else self.cache.misses
        return evaluations, self.requests - evaluations

    cdef int allow_interrupt(self) except -1 nogil:
        check_signals(&self.work_done, (self.requests - self.counted_requests) // 4)
        self.counted_requests = self.requests
        return 0

    cdef Pair pair(self, int32_t first, int32_t second) noexcept nogil:
        cdef double first_square = self.rows.squares[first]
        cdef double second_square = self.rows.squares[second]
        cdef double product = self.rows.product(first, second)
        cdef double values[3]
        request(&self.cache, first, first)
        cdef bint is_turned = request(&self.cache, first, second)
        request(&self.cache, second, second)
        self.requests += 3
        values[0] = argument(&self.formula, first_square, first_square, first_square)
        values[1] = _argument(&self.formula, first_square, product, second_square, is_turned)
        values[2] = argument(&self.formula, second_square, second_square, second_square)
        finish(&self.formula, values, 3, self.level)
        if self.formula.shape == COSINE:
            values[0] = values[2] = 1
        return Pair(first, second, values[0], values[1], values[2])

    cdef void with_members(self, int32_t row, RowList others, double* values) noexcept nogil:
        """The row's value with each member, in the order of the list."""
        cdef Py_ssize_t place
        self._ask(&row, 1, others.members, 0, others.count)
        self._compute(row, others, &self.turned[0], values)
        if self.formula.shape == COSINE and self.rows.squares[row] == 0:
            for place in range(others.count):
                if others.members[place] == row:
                    values[place] = 1

    cdef void with_other_members(
        self, Pair pair, RowList others, double* first_values, double* second_values
    ) noexcept nogil:
        """The values of both rows of a pair with each member. The two themselves do not count."""
        cdef int32_t[2] both = [pair.first, pair.second]
        cdef Py_ssize_t place, start = 0
        for place in range(others.count + 1):
            if place == others.count or others.members[place] in (pair.first, pair.second):
                self._ask(both, 2, others.members, start, place)
                start = place + 1
        self._compute(pair.first, others, &self.turned[0], first_values)
        self._compute(pair.second, others, &self.turned[self.rows.count], second_values)

    cdef void _compute(
        self, int32_t row, RowList others, const uint8_t* turned, double* values
    ) noexcept nogil:
        cdef Formula formula = self.formula
        cdef const double* squares = &self.rows.squares[0]
        cdef const int32_t* members = others.members
        cdef Py_ssize_t place
        others.products(self.rows.row(row), values)
        for place in range(0 if formula.shape == POLYNOMIAL else others.count):
            values[place] = _argument(
                &formula, squares[row], values[place], squares[members[place]], turned[place]
            )
        finish(&formula, values, others.count, self.level)

    cdef void _ask(
        self, const int32_t* rows, Py_ssize_t askers, const int32_t* members, Py_ssize_t start,
        Py_ssize_t end,
    ) noexcept nogil:
        """For a range of members in turn, request each of one or two rows with it.

        The answers go to `turned`, unless the formula does not depend on them.
        """
        cdef Cache cache = self.cache  # A local copy can stay in registers.
        cdef Key* keys = <Key*>&self.keys[0, 0]
        cdef uint8_t* turned = &self.turned[0]
        cdef Py_ssize_t place, asker, number, count = askers * (end - start), last = askers - 1
        if not cache.is_packed:
            for number in range(count):
                place, asker = start + (number >> last), number & last
                turned[asker * cache.rows + place] = request(&cache, rows[asker], members[place])
        else:
            for number in range(count):
                place, asker = start + (number >> last), number & last
                keys[number] = key_of(&cache, rows[asker], members[place])
                prefetch(cache.places + keys[number].bucket)
            if self.formula.shape in (POLYNOMIAL, COSINE):
                for number in range(count):
                    touch(&cache, keys[number])
            else:
                for number in range(count):
                    place, asker = start + (number >> last), number & last
                    turned[asker * cache.rows + place] = look_up(&cache, keys[number])
        self.cache.misses = cache.misses
        self.requests += count


cdef inline double _argument(
    const Formula* formula, double own, double product, double other, bint is_turned
) noexcept nogil:
    """Without a branch, since the way in which a pair was first asked for is erratic."""
    cdef double[2] squares = [own, other]
    return argument(formula, squares[is_turned], product, squares[1 - is_turned])
