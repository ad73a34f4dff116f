"""Kernel values of one row with many.

Every dot product runs in attribute order and skips zeros, which changes no bit. The work is spread
across the many rows: in vector lanes if they are dense, and by an inverted index if they are not.
"""

cimport cython
from libc.math cimport pow, sqrt
from libc.string cimport memmove

from wekalike.native.simd cimport simd_level
from wekalike_plugins.common.vectors.rows cimport Terms, add_products, exponentiate

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros

cdef enum:
    LANES = 32

cdef double LEAST_DENSITY_FOR_TILES = 0.03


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
        self.products_using(row, &self.by_slot[0], results)

    cdef void products_using(self, Row row, double* by_slot, double* results) noexcept nogil:
        """`products` with the caller's scratch space, for a list that threads share."""
        cdef Py_ssize_t place
        cdef const int32_t* members = self.members
        cdef const int32_t* slots = &self.slots[0]
        self._multiply(row, by_slot)
        for place in range(self.count):
            results[place] = by_slot[slots[members[place]]]

    cdef void _store(self, int32_t number) noexcept nogil:
        pass

    cdef void _discard(self, int32_t number) noexcept nogil:
        pass

    cdef void _multiply(self, Row row, double* by_slot) noexcept nogil:
        pass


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

    cdef void _multiply(self, Row row, double* by_slot) noexcept nogil:
        cdef Terms terms = Terms(row.columns, row.values, row.count, 0)
        cdef Py_ssize_t first = 0
        while first < self.count:
            add_products(
                self.level, self.tiles + first * self.rows.width, LANES, terms,
                by_slot + first, LANES,
            )
            first += LANES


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

    cdef void _multiply(self, Row row, double* by_slot) noexcept nogil:
        cdef const int32_t* holders = &self.holders[0]
        cdef const double* held = &self.held[0]
        cdef Py_ssize_t entry, place
        cdef double value
        for place in range(self.count):
            by_slot[self.members[place]] = 0
        for entry in range(row.count):
            value = row.values[entry]
            for place in range(self.firsts[row.columns[entry]], self.ends[row.columns[entry]]):
                by_slot[holders[place]] += value * held[place]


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


cdef void finish(
    const Formula* formula, double* values, Py_ssize_t count, int level
) noexcept nogil:
    """Turn what `argument` gave into kernel values."""
    cdef Py_ssize_t place
    cdef double gamma = formula.gamma, scaled
    if formula.shape == GAUSSIAN:
        exponentiate(level, values, count, -gamma)
    elif formula.shape == PEARSON:
        for place in range(count):
            scaled = gamma * sqrt(max(values[place], 0))  # Rounding can take it below 0.
            values[place] = 1 + scaled * scaled
        _raise(values, count, 0, formula.exponent)
        for place in range(count):
            values[place] = 1 / values[place]
    else:
        _raise(values, count, 0 if formula.shape == COSINE else formula.offset, formula.exponent)


cdef void _raise(double* values, Py_ssize_t count, double offset, double exponent) noexcept nogil:
    cdef Py_ssize_t place
    if exponent == 2:
        for place in range(count):
            values[place] = (values[place] + offset) * (values[place] + offset)
    elif exponent != 1:
        for place in range(count):
            values[place] = pow(values[place] + offset, exponent)
    elif offset != 0:
        for place in range(count):
            values[place] += offset


@cython.final
cdef class FormulaValues:
    cdef RowList vectors
    cdef Formula formula

    def __init__(self, formula, z):
        cdef Py_ssize_t vector, count = z.shape[0]
        self.formula, self.vectors = read_formula(formula), empty_list(Rows(z, np.arange(count)))
        with nogil:
            for vector in range(count - 1, -1, -1):
                self.vectors.add(vector)

    def __call__(self, x, chosen):
        if x.width != self.vectors.rows.width:
            raise ValueError("the two sets of rows differ in width")
        cdef Rows queries = Rows(x, chosen)
        cdef Py_ssize_t query, vector, count = self.vectors.count
        result = np.empty((queries.count, count))
        cdef double[:, ::1] table = result
        cdef double[::1] scratch = np.empty(count + LANES)
        cdef const double* squares = &self.vectors.rows.squares[0]
        cdef Formula formula = self.formula
        cdef double* values
        with nogil:
            for query in range(queries.count):
                values = &table[query, 0]
                self.vectors.products_using(queries.row(query), &scratch[0], values)
                for vector in range(count):
                    values[vector] = argument(
                        &formula, queries.squares[query], values[vector], squares[vector]
                    )
                finish(&formula, values, count, self.vectors.level)
        return result
