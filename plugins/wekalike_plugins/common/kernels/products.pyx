"""Kernel values of one row with many.

Every dot product runs in attribute order and skips zeros, which changes no bit. The work is spread
across the many rows: in vector lanes if they are dense, and by an inverted index if they are not.
"""

cimport cython
from libc.math cimport pow
from libc.string cimport memmove

from wekalike.native.exp cimport java_exp, java_exp_bounded
from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros

cdef enum:
    LANES = 32

cdef double LEAST_DENSITY_FOR_TILES = 0.03
cdef double EXP_BOUND = 600


@cython.final
cdef class Rows:
    """Some rows of sparse cells, numbered from 0."""

    def __init__(self, cells, chosen, gram=None):
        cdef Py_ssize_t number, entry
        cdef Row row
        self.starts, self.columns, self.values = cells.starts, cells.columns, cells.values
        self.chosen, self.gram, self.scratch = chosen, gram, np.zeros(cells.width)
        self.count, self.width = len(chosen), cells.width
        self.squares = np.zeros(self.count)
        with nogil:
            for number in range(self.count):
                row = self.row(number)
                self.entries += row.count
                for entry in range(row.count):
                    self.squares[number] += row.values[entry] * row.values[entry]
        if gram is not None:
            self.squares = gram.diagonal().copy()

    cdef Row row(self, Py_ssize_t number) noexcept nogil:
        cdef const Py_ssize_t* ends = &self.starts[self.chosen[number]]
        return Row(&self.columns[ends[0]], &self.values[ends[0]], ends[1] - ends[0], number)

    cdef double product(self, Py_ssize_t first, Py_ssize_t second) noexcept nogil:
        if self.gram is not None:
            return self.gram[first, second]
        cdef Row row = self.row(first)
        cdef Py_ssize_t entry
        for entry in range(row.count):
            self.scratch[row.columns[entry]] = row.values[entry]
        cdef double total = dense_product(self.row(second), &self.scratch[0])
        for entry in range(row.count):
            self.scratch[row.columns[entry]] = 0
        return total


cdef class RowList:
    """A changing list of rows. Subclasses keep each member's cells in a slot."""

    def __init__(self, Rows rows):
        self.rows = rows
        self.storage = np.empty(rows.count + 1, dtype=np.int32)
        self.members = &self.storage[rows.count]
        self.slots = np.arange(rows.count, dtype=np.int32)
        self.by_slot = np.zeros(rows.count + LANES)
        self.level = simd_level()

    cdef void add(self, int32_t number) noexcept nogil:
        self._store(number)
        self.members -= 1
        self.members[0] = number
        self.count += 1

    cdef void remove(self, int32_t number) noexcept nogil:
        cdef Py_ssize_t place = 0
        while self.members[place] != number:
            place += 1
        memmove(self.members + 1, self.members, place * sizeof(int32_t))
        self.members += 1
        self.count -= 1
        self._discard(number)

    cdef void products(self, Row row, double* results) noexcept nogil:
        """The row's dot product with each member, in the order of the list."""
        cdef Py_ssize_t place
        cdef const int32_t* members = self.members
        cdef const int32_t* slots = &self.slots[0]
        cdef const double* by_slot = &self.by_slot[0]
        self._multiply(row)
        for place in range(self.count):
            results[place] = by_slot[slots[members[place]]]

    cdef void _store(self, int32_t number) noexcept nogil:
        pass

    cdef void _discard(self, int32_t number) noexcept nogil:
        pass

    cdef void _multiply(self, Row row) noexcept nogil:
        pass


cdef inline void _multiply_tiles(
    const double* tiles, Py_ssize_t slots, Py_ssize_t width, Row row, double* results
) noexcept nogil:
    cdef double sums[LANES]
    cdef const double* cells
    cdef Py_ssize_t entry, lane, first = 0
    while first < slots:
        for lane in range(LANES):
            sums[lane] = 0
        for entry in range(row.count):
            cells = tiles + first * width + <Py_ssize_t>row.columns[entry] * LANES
            for lane in range(LANES):
                sums[lane] += row.values[entry] * cells[lane]
        for lane in range(LANES):
            results[first + lane] = sums[lane]
        first += LANES


cdef avx2_void _multiply_tiles_avx2(
    const double* tiles, Py_ssize_t slots, Py_ssize_t width, Row row, double* results
) noexcept nogil:
    _multiply_tiles(tiles, slots, width, row, results)


cdef avx512_void _multiply_tiles_avx512(
    const double* tiles, Py_ssize_t slots, Py_ssize_t width, Row row, double* results
) noexcept nogil:
    _multiply_tiles(tiles, slots, width, row, results)


@cython.final
cdef class _TiledList(RowList):
    """The members fill the first slots of dense tiles, shaped (tile, column, lane)."""

    cdef double[::1] cells  # owns the tiles
    cdef double* tiles
    cdef int32_t[::1] owners  # by slot: the row's number

    def __init__(self, Rows rows):
        RowList.__init__(self, rows)
        self.cells = aligned_zeros(((rows.count + LANES) * rows.width,))
        self.tiles = &self.cells[0]
        self.owners = np.empty(rows.count, dtype=np.int32)

    cdef void _write(self, int32_t number, bint erase) noexcept nogil:
        cdef Row row = self.rows.row(number)
        cdef Py_ssize_t entry, slot = self.slots[number], lane = slot % LANES
        cdef double* cells = self.tiles + (slot - lane) * self.rows.width + lane
        for entry in range(row.count):
            cells[<Py_ssize_t>row.columns[entry] * LANES] = 0 if erase else row.values[entry]

    cdef void _place(self, int32_t number, Py_ssize_t slot) noexcept nogil:
        self.slots[number] = slot
        self.owners[slot] = number
        self._write(number, False)

    cdef void _store(self, int32_t number) noexcept nogil:
        self._place(number, self.count)

    cdef void _discard(self, int32_t number) noexcept nogil:
        cdef int32_t last = self.owners[self.count]
        self._write(number, True)
        if last != number:
            self._write(last, True)
            self._place(last, self.slots[number])

    cdef void _multiply(self, Row row) noexcept nogil:
        cdef double* results = &self.by_slot[0]
        if self.level == SIMD_AVX512:
            _multiply_tiles_avx512(self.tiles, self.count, self.rows.width, row, results)
        elif self.level == SIMD_AVX2:
            _multiply_tiles_avx2(self.tiles, self.count, self.rows.width, row, results)
        else:
            _multiply_tiles(self.tiles, self.count, self.rows.width, row, results)


@cython.final
cdef class _IndexedList(RowList):
    """Each column lists the members that have a value in it. A row's slot is its number."""

    cdef Py_ssize_t[::1] firsts, ends  # by column: its range in the next two
    cdef int32_t[::1] holders  # a member's number
    cdef double[::1] held  # its value in the column

    def __init__(self, Rows rows):
        RowList.__init__(self, rows)
        cdef Py_ssize_t[::1] sizes = np.zeros(rows.width + 1, dtype=np.intp)
        cdef Py_ssize_t number, entry
        cdef Row row
        for number in range(rows.count):
            row = rows.row(number)
            for entry in range(row.count):
                sizes[row.columns[entry] + 1] += 1
        self.firsts, self.ends = np.cumsum(sizes), np.cumsum(sizes)
        self.holders = np.empty(rows.entries, dtype=np.int32)
        self.held = np.empty(rows.entries)

    cdef void _store(self, int32_t number) noexcept nogil:
        cdef Row row = self.rows.row(number)
        cdef Py_ssize_t entry, place
        for entry in range(row.count):
            place = self.ends[row.columns[entry]]
            self.holders[place], self.held[place] = number, row.values[entry]
            self.ends[row.columns[entry]] += 1

    cdef void _discard(self, int32_t number) noexcept nogil:
        cdef Row row = self.rows.row(number)
        cdef Py_ssize_t entry, place, last
        for entry in range(row.count):
            self.ends[row.columns[entry]] -= 1
            place = last = self.ends[row.columns[entry]]
            while self.holders[place] != number:
                place -= 1
            self.holders[place], self.held[place] = self.holders[last], self.held[last]

    cdef void _multiply(self, Row row) noexcept nogil:
        cdef double* sums = &self.by_slot[0]
        cdef const int32_t* holders = &self.holders[0]
        cdef const double* held = &self.held[0]
        cdef Py_ssize_t entry, place
        cdef double value
        for place in range(self.count):
            sums[self.members[place]] = 0
        for entry in range(row.count):
            value = row.values[entry]
            for place in range(self.firsts[row.columns[entry]], self.ends[row.columns[entry]]):
                sums[holders[place]] += value * held[place]


@cython.final
cdef class _GramList(RowList):
    """Looks the products up. A row's slot is its number."""

    cdef void products(self, Row row, double* results) noexcept nogil:
        cdef const double* values = &self.rows.gram[row.number, 0]
        cdef Py_ssize_t place
        for place in range(self.count):
            results[place] = values[self.members[place]]


cdef RowList empty_list(Rows rows):
    if rows.gram is not None:
        return _GramList(rows)
    if rows.entries < LEAST_DENSITY_FOR_TILES * rows.count * rows.width:
        return _IndexedList(rows)
    return _TiledList(rows)


cdef Formula read_formula(formula) except *:
    return Formula(formula.shape, formula.gamma, formula.offset, formula.exponent)


cdef inline void _decay(double gamma, double* values, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place, extremes = 0
    for place in range(count):
        values[place] *= -gamma
        extremes += not abs(values[place]) <= EXP_BOUND
    if extremes:
        for place in range(count):
            values[place] = java_exp(values[place])
    else:
        for place in range(count):
            values[place] = java_exp_bounded(values[place])


cdef avx2_void _decay_avx2(double gamma, double* values, Py_ssize_t count) noexcept nogil:
    _decay(gamma, values, count)


cdef avx512_void _decay_avx512(double gamma, double* values, Py_ssize_t count) noexcept nogil:
    _decay(gamma, values, count)


cdef void finish(
    const Formula* formula, double* values, Py_ssize_t count, int level
) noexcept nogil:
    """Turn what `argument` gave into kernel values."""
    cdef Py_ssize_t place
    cdef double offset = formula.offset, exponent = formula.exponent
    if formula.shape == GAUSSIAN:
        if level == SIMD_AVX512:
            _decay_avx512(formula.gamma, values, count)
        elif level == SIMD_AVX2:
            _decay_avx2(formula.gamma, values, count)
        else:
            _decay(formula.gamma, values, count)
    elif exponent == 2:
        for place in range(count):
            values[place] = (values[place] + offset) * (values[place] + offset)
    elif exponent != 1:
        for place in range(count):
            values[place] = pow(values[place] + offset, exponent)
    elif offset != 0:
        for place in range(count):
            values[place] += offset


def formula_matrix(formula, x, z):
    if x.width != z.width:
        raise ValueError("the two sets of rows differ in width")
    cdef Rows queries = Rows(x, np.arange(x.shape[0])), vectors = Rows(z, np.arange(z.shape[0]))
    cdef RowList listed = empty_list(vectors)
    cdef Formula kernel = read_formula(formula)
    result = np.empty((queries.count, vectors.count))
    cdef double[:, ::1] table = result
    cdef double* values
    cdef Py_ssize_t query, vector
    with nogil:
        for vector in range(vectors.count - 1, -1, -1):
            listed.add(vector)
        for query in range(queries.count):
            values = &table[query, 0]
            listed.products(queries.row(query), values)
            for vector in range(vectors.count):
                values[vector] = argument(
                    &kernel, queries.squares[query], values[vector], vectors.squares[vector]
                )
            finish(&kernel, values, vectors.count, listed.level)
    return result
