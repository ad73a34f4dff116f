"""A node's weights by rank and class, in order of rank, by whichever way is fastest for its size."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._ranks.columns cimport rank_at
from wekalike_plugins.classifiers.trees._ranks.sorting cimport bit_length, sort_by_rank

cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(uint64_t word)

cdef enum:
    FEW_BITS = 5
    FEW = 1 << FEW_BITS
    CELLS_PER_ROW = 16  # beyond this, sorting beats a histogram
    MOST_CELLS = 1 << 18  # and beyond this a histogram leaves the cache


@cython.final
cdef class Tallies:
    """Rank 0 is left out: a scan from the top has no use for it, and it is often most rows'."""

    def __init__(self, Sample sample):
        cdef Py_ssize_t room = sample.size + FEW
        self.workspace = Workspace()
        self.label_bits = bit_length(sample.class_count - 1)
        self.ranks = <uint32_t*>self.workspace.take(room + 1, sizeof(uint32_t)) + 1
        self.loads = <int32_t*>self.workspace.take(room, sizeof(int32_t))
        self.spare_ranks = <uint32_t*>self.workspace.take(room, sizeof(uint32_t))
        self.spare_loads = <int32_t*>self.workspace.take(room, sizeof(int32_t))
        self.cell_capacity = min(
            sample.most_ranks << self.label_bits, CELLS_PER_ROW * sample.size, MOST_CELLS
        )
        self.cells = <int32_t*>self.workspace.take_zeros(self.cell_capacity, sizeof(int32_t))
        self.used_cells = <uint64_t*>self.workspace.take_zeros(
            self.cell_capacity // 64 + 1, sizeof(uint64_t)
        )

    cdef void fill(
        self,
        const Column* column,
        const int32_t* rows,
        const int32_t* loads,
        Py_ssize_t count,
        Py_ssize_t classes,
    ) noexcept nogil:
        cdef int code_bits = bit_length(classes - 1)
        cdef Py_ssize_t cell_count = <Py_ssize_t>column.size << code_bits
        self._gather(column, rows, loads, count)
        cdef bint has_rank_zero = self.count < count
        if self.count <= FEW:
            self._place_by_comparing()
        elif cell_count > min(CELLS_PER_ROW * self.count, self.cell_capacity):
            sort_by_rank(
                self.ranks, self.loads, self.count, column.size, self.spare_ranks, self.spare_loads
            )
        elif cell_count <= 2 * self.count:
            self._add_up_densely(cell_count, code_bits)
        else:
            self._add_up_sparsely(cell_count, code_bits)
        self.ranks[-1] = 0 if has_rank_zero else self.ranks[0]

    cdef void _gather(
        self, const Column* column, const int32_t* rows, const int32_t* loads, Py_ssize_t count
    ) noexcept nogil:
        cdef const uint16_t* narrow = column.narrow
        cdef uint32_t* kept_ranks = self.ranks
        cdef int32_t* kept_loads = self.loads
        cdef Py_ssize_t kept = 0, place
        cdef uint32_t rank
        for place in range(count):
            rank = narrow[rows[place]] if narrow else rank_at(column, rows[place])
            kept_ranks[kept] = rank
            kept_loads[kept] = loads[place]
            kept += rank != 0
        self.count = kept

    cdef void _place_by_comparing(self) noexcept nogil:
        """An item's place is the number of smaller keys: more work than sorting, but no branch."""
        cdef int32_t[FEW] keys, loads
        cdef Py_ssize_t count = self.count, place, other, block
        cdef int32_t[8] smaller
        cdef int32_t[FEW] places
        for place in range(FEW):
            keys[place] = <int32_t>(self.ranks[place] << FEW_BITS | place)
            loads[place] = self.loads[place]
        for block in range(0, count, 8):
            for place in range(8):
                smaller[place] = 0
            for other in range(count):
                for place in range(8):
                    smaller[place] += keys[other] < keys[block + place]
            for place in range(8):
                places[block + place] = smaller[place]
        for place in range(count):
            self.ranks[places[place]] = keys[place] >> FEW_BITS
            self.loads[places[place]] = loads[place]

    cdef void _add_up_densely(self, Py_ssize_t cell_count, int code_bits) noexcept nogil:
        cdef int shift = self.label_bits
        cdef int32_t mask = (1 << shift) - 1, code_mask = (1 << code_bits) - 1
        cdef uint32_t* ranks = self.ranks
        cdef int32_t* loads = self.loads
        cdef int32_t* cells = self.cells
        cdef Py_ssize_t count = 0, place, cell
        cdef int32_t load
        for place in range(self.count):
            cells[ranks[place] << code_bits | (loads[place] & mask)] += loads[place] & ~mask
        for cell in range(cell_count):
            load = cells[cell]
            cells[cell] = 0
            ranks[count] = <uint32_t>(cell >> code_bits)
            loads[count] = load | <int32_t>(cell & code_mask)
            count += load != 0
        self.count = count

    cdef void _add_up_sparsely(self, Py_ssize_t cell_count, int code_bits) noexcept nogil:
        cdef int shift = self.label_bits
        cdef int32_t mask = (1 << shift) - 1, code_mask = (1 << code_bits) - 1
        cdef uint32_t* ranks = self.ranks
        cdef int32_t* loads = self.loads
        cdef int32_t* cells = self.cells
        cdef uint64_t* used_cells = self.used_cells
        cdef Py_ssize_t count = 0, place, cell, word
        cdef uint64_t used
        for place in range(self.count):
            cell = ranks[place] << code_bits | (loads[place] & mask)
            cells[cell] += loads[place] & ~mask
            used_cells[cell >> 6] |= <uint64_t>1 << (cell & 63)
        for word in range((cell_count + 63) >> 6):
            used = used_cells[word]
            used_cells[word] = 0
            while used:
                cell = word << 6 | lowest_bit(used)
                used &= used - 1
                ranks[count] = <uint32_t>(cell >> code_bits)
                loads[count] = cells[cell] | <int32_t>(cell & code_mask)
                cells[cell] = 0
                count += 1
        self.count = count
