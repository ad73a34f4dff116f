"""Lists of a subset's cases in order of rank, sorted once and filtered at each split.

Where many cells are 0, a list leaves them out, so that sparse data stays sparse.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from wekalike.native.memory cimport Workspace, allocate_or_raise, reserve
from wekalike_plugins.common.c45.training_set cimport SortedCase, Subset, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, gather_ranks, value_of
from wekalike_plugins.common.ranks.sorting cimport sort_by_rank

cdef enum:
    FEW_RANKS = 32  # Up to here a histogram is faster than a list.
    MOST_LISTED = 1 << 22  # Larger subsets of dense rows sort anew, which bounds the memory.


cdef uint32_t _zero_rank(const Column* column) noexcept:
    cdef uint32_t low = 0, high = column.size, middle
    while low < high:
        middle = low + (high - low) // 2
        if value_of(column, middle) < 0:
            low = middle + 1
        else:
            high = middle
    return low if low < column.size and value_of(column, low) == 0 else column.size


@cython.final
cdef class Presorter(Workspace):
    def __init__(self, TrainingSet training, Py_ssize_t capacity):
        cdef Py_ssize_t attribute
        cdef const Column* column
        cdef bint has_sparse_columns = False
        self.training = training
        self._is_sparse = training.data.is_sparse
        self.list_numbers = <Py_ssize_t*>self.allocate(training.width, sizeof(Py_ssize_t))
        self.zero_ranks = <uint32_t*>self.allocate(training.width, sizeof(uint32_t))
        for attribute in range(training.width):
            column = &training.columns[attribute]
            has_sparse_columns |= column.is_sparse
            self.zero_ranks[attribute] = _zero_rank(column)
            self.list_numbers[attribute] = -1
            if column.size > FEW_RANKS or (self._is_sparse and attribute != training.class_index):
                self.list_numbers[attribute] = self.list_count
                self.list_count += 1
        self._ranks = <uint32_t*>self.allocate(capacity, sizeof(uint32_t))
        self._spare_ranks = <uint32_t*>self.allocate(capacity, sizeof(uint32_t))
        self._places = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._spare_places = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        if has_sparse_columns:
            self._first_in_row = <int32_t*>self.allocate(training.table_size, sizeof(int32_t))
            self._next_in_row = <int32_t*>self.allocate(capacity, sizeof(int32_t))
            memset(self._first_in_row, -1, training.table_size * sizeof(int32_t))

    cdef int presort(self, Subset* subset, const int32_t* rows) except -1 nogil:
        """Give the subset its lists, unless it has them or is too large. `rows` are the table's."""
        cdef Py_ssize_t attribute, number, place, length, end = 0, capacity = 0
        cdef const Column* column
        if subset.list_starts or self.list_count == 0:
            return 0
        if not self._is_sparse:
            if subset.count * self.list_count > MOST_LISTED:
                return 0
            reserve(&subset.lists, &capacity, subset.count * self.list_count, sizeof(SortedCase))
        subset.list_starts = <Py_ssize_t*>allocate_or_raise(
            (self.list_count + 1) * sizeof(Py_ssize_t)
        )
        subset.list_starts[0] = 0
        for place in range(subset.count if self._first_in_row else 0):
            self._next_in_row[place] = self._first_in_row[rows[place]]
            self._first_in_row[rows[place]] = <int32_t>place
        for attribute in range(self.training.width):
            number = self.list_numbers[attribute]
            if number < 0:
                continue
            column = &self.training.columns[attribute]
            if column.is_sparse and column.listed_count < 16 * subset.count:
                length = self._collect_listed(column, self.zero_ranks[attribute])
            else:
                length = self._collect(attribute, rows, subset.count)
            reserve(&subset.lists, &capacity, end + length, sizeof(SortedCase))
            self._sort_collected(attribute, length, subset.lists + end)
            end += length
            subset.list_starts[number + 1] = end
        for place in range(subset.count if self._first_in_row else 0):
            self._first_in_row[rows[place]] = -1
        return 0

    cdef int inherit_lists(
        self, const Subset* parent, Subset* child, const int32_t* places
    ) except -1 nogil:
        """Filter the parent's lists. `places` says where each case is in the child, or -1."""
        cdef Py_ssize_t number, index, end = 0
        cdef Py_ssize_t most = min(
            parent.list_starts[self.list_count], child.count * self.list_count
        )
        cdef const SortedCase* source = parent.lists
        cdef SortedCase* target
        cdef int32_t place
        child.lists = target = <SortedCase*>allocate_or_raise((most + 1) * sizeof(SortedCase))
        child.list_starts = <Py_ssize_t*>allocate_or_raise(
            (self.list_count + 1) * sizeof(Py_ssize_t)
        )
        child.list_starts[0] = 0
        for number in range(self.list_count):
            for index in range(parent.list_starts[number], parent.list_starts[number + 1]):
                place = places[source[index].place]
                target[end].rank = source[index].rank
                target[end].place = place
                end += place >= 0
            child.list_starts[number + 1] = end
        return 0

    cdef Py_ssize_t sort(
        self, Py_ssize_t attribute, const int32_t* rows, Py_ssize_t count, SortedCase* target
    ) noexcept nogil:
        """Make one list, and return its length."""
        cdef Py_ssize_t length = self._collect(attribute, rows, count)
        self._sort_collected(attribute, length, target)
        return length

    cdef Py_ssize_t _collect(
        self, Py_ssize_t attribute, const int32_t* rows, Py_ssize_t count
    ) noexcept nogil:
        cdef const Column* column = &self.training.columns[attribute]
        cdef uint32_t* ranks = self._ranks
        cdef int32_t* places = self._places
        cdef uint32_t rank, zero_rank = self.zero_ranks[attribute]
        cdef Py_ssize_t place, length = 0
        cdef int32_t zeros = 0
        gather_ranks(column, rows, count, ranks)
        for place in range(count):
            places[place] = <int32_t>place
            zeros += ranks[place] == zero_rank
        if zero_rank == column.size or zeros < count // 4:
            return count
        for place in range(count):
            rank = ranks[place]
            ranks[length] = rank
            places[length] = <int32_t>place
            length += rank != zero_rank
        return length

    cdef Py_ssize_t _collect_listed(self, const Column* column, uint32_t zero_rank) noexcept nogil:
        cdef Py_ssize_t index, length = 0
        cdef int32_t place
        for index in range(column.listed_count):
            place = self._first_in_row[column.listed_rows[index]]
            while place >= 0 and column.wide[index] != zero_rank:
                self._ranks[length] = column.wide[index]
                self._places[length] = place
                length += 1
                place = self._next_in_row[place]
        return length

    cdef void _sort_collected(
        self, Py_ssize_t attribute, Py_ssize_t length, SortedCase* target
    ) noexcept nogil:
        cdef Py_ssize_t index
        sort_by_rank(
            self._ranks,
            self._places,
            length,
            self.training.columns[attribute].size,
            self._spare_ranks,
            self._spare_places,
        )
        for index in range(length):
            target[index].rank = self._ranks[index]
            target[index].place = self._places[index]
