"""One attribute of a group as class weights in order of rank, by whichever way is cheapest."""

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.presort cimport Presorter
from wekalike_plugins.common.c45.sample cimport Group, Listed, Sample
from wekalike_plugins.common.c45.tally cimport Tally
from wekalike_plugins.common.ranks.columns cimport Column, rank_at

cdef enum:
    # Sorting beats a histogram of more cells a member than this, or than the second if it is large.
    CELLS_PER_MEMBER = 12
    LARGE_CELLS_PER_MEMBER = 3
    LARGE = 1 << 15
    MOST_CELLS = 1 << 20
    SMALL = 520  # fits a batch; no power of two, at which the histograms would alias in the cache


@cython.final
cdef class Sequencer(Workspace):
    def __init__(self, Sample sample, Py_ssize_t capacity):
        cdef Py_ssize_t cells = min(<Py_ssize_t>MOST_CELLS, CELLS_PER_MEMBER * capacity)
        cells = max(cells, BATCH * SMALL)
        self.presorter = Presorter(sample, capacity)
        self._sample = sample
        self._tally = Tally(sample.class_count)
        self._numbers = <int32_t*>self.allocate(sample.class_count, sizeof(int32_t))
        self._rows = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._by_member = <Portion*>self.allocate(capacity, sizeof(Portion))
        self._portions = <Portion*>self.allocate(capacity + sample.class_count, sizeof(Portion))
        self._list = <Listed*>self.allocate(capacity, sizeof(Listed))
        self._cells = <double*>self.allocate(cells, sizeof(double))
        self._known_weights = <double*>self.allocate(sample.class_count, sizeof(double))

    cdef int start(self, Group* group) except -1 nogil:
        """Turn to a group, which must stay in place while its sequences are asked for."""
        cdef Py_ssize_t number, place
        self._group = group
        self._next_in_batch = BATCH
        self.weight = self._tally.summarise(group.members, group.count).weight
        self.class_count = self._tally.size
        self.class_weights = self._tally.weights
        for number in range(self.class_count):
            self._numbers[self._tally.labels[number]] = <int32_t>number
        for place in range(group.count):
            self._by_member[place].weight = group.members[place].weight
            self._by_member[place].label = self._numbers[group.members[place].label]
        self._sample.gather_table_rows(group.members, group.count, self._rows)
        return self.presorter.presort(group, self._rows)

    cdef Sequence sequence(self, Py_ssize_t attribute) noexcept nogil:
        """Ask for every attribute in turn. The result holds until the next call."""
        cdef const Column* column = &self._sample.columns[attribute]
        cdef const Group* group = self._group
        cdef Py_ssize_t number = self.presorter.list_numbers[attribute], length
        cdef uint32_t zero_rank = self.presorter.zero_ranks[attribute]
        cdef const Listed* listed = self._list
        cdef const Portion* last
        cdef bint is_merged = False
        cdef Sequence known
        if number >= 0 and group.list_starts:
            listed = group.lists + group.list_starts[number]
            length = group.list_starts[number + 1] - group.list_starts[number]
            length = self._from_list(listed, length, zero_rank)
        elif self._takes_histogram(attribute):
            length = self._from_histogram(column, self._histogram(attribute))
            is_merged = True
        else:
            length = self.presorter.sort(attribute, self._rows, group.count, self._list)
            length = self._from_list(listed, length, zero_rank)

        known = Sequence(
            portions=self._portions,
            length=length,
            member_count=group.count,
            weight=self.weight,
            class_weights=self.class_weights,
            is_complete=length == 0 or self._portions[length - 1].rank != column.size,
        )
        if known.is_complete:
            return known
        memcpy(self._known_weights, self.class_weights, self.class_count * sizeof(double))
        known.class_weights = self._known_weights
        while known.length and self._portions[known.length - 1].rank == column.size:
            known.length -= 1
            last = &self._portions[known.length]
            self._known_weights[last.label] -= last.weight
            known.weight -= last.weight
        if not is_merged:
            known.member_count -= length - known.length
        elif not column.is_nominal:
            known.member_count -= self._count_missing(column)
        return known

    cdef bint _takes_histogram(self, Py_ssize_t attribute) noexcept nogil:
        cdef Py_ssize_t cells = self._cell_count(attribute), count = self._group.count
        if self._sample.has_zero_weights:  # They make cuts, and would leave no trace.
            return False
        if self._group.list_starts and self.presorter.list_numbers[attribute] >= 0:
            return False
        if cells < LARGE:
            return cells <= CELLS_PER_MEMBER * count
        return cells <= min(<Py_ssize_t>MOST_CELLS, LARGE_CELLS_PER_MEMBER * count)

    cdef Py_ssize_t _cell_count(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self._sample.columns[attribute]
        return (column.size + column.has_missing) * self.class_count

    cdef const double* _histogram(self, Py_ssize_t attribute) noexcept nogil:
        """The weights by rank and class."""
        cdef Py_ssize_t later = attribute, size = 0
        if self._next_in_batch == BATCH:
            while size < BATCH and later < self._sample.width:
                if later != self._sample.class_index and self._takes_histogram(later):
                    if self._cell_count(later) > SMALL or not self._sample.columns[later].narrow:
                        break
                    self._batch[size] = later
                    size += 1
                later += 1
            if size < BATCH:
                memset(self._cells, 0, self._cell_count(attribute) * sizeof(double))
                self._fill_one(&self._sample.columns[attribute])
                return self._cells
            self._fill_batch()
            self._next_in_batch = 0
        self._next_in_batch += 1
        return self._cells + (self._next_in_batch - 1) * SMALL

    cdef void _fill_one(self, const Column* column) noexcept nogil:
        cdef Column local = column[0]
        cdef const int32_t* rows = self._rows
        cdef const Portion* by_member = self._by_member
        cdef double* cells = self._cells
        cdef Py_ssize_t place, cell, classes = self.class_count
        for place in range(self._group.count):
            cell = rank_at(&local, rows[place]) * classes + by_member[place].label
            cells[cell] += by_member[place].weight

    cdef void _fill_batch(self) noexcept nogil:
        """Each sum waits for the last one to its cell, so several histograms take hardly longer."""
        cdef const uint16_t* ranks[BATCH]
        cdef const int32_t* rows = self._rows
        cdef const Portion* by_member = self._by_member
        cdef double* cells = self._cells
        cdef Py_ssize_t slot, place, row, classes = self.class_count
        cdef Portion member
        for slot in range(BATCH):
            ranks[slot] = self._sample.columns[self._batch[slot]].narrow
            memset(cells + slot * SMALL, 0, self._cell_count(self._batch[slot]) * sizeof(double))
        for place in range(self._group.count):
            member, row = by_member[place], rows[place]
            for slot in range(BATCH):
                cells[slot * SMALL + ranks[slot][row] * classes + member.label] += member.weight

    cdef Py_ssize_t _from_histogram(self, const Column* column, const double* cells) noexcept nogil:
        cdef Py_ssize_t classes = self.class_count, label, length = 0
        cdef uint32_t rank, rank_count = column.size + column.has_missing
        cdef Portion* portions = self._portions
        for rank in range(rank_count):
            for label in range(classes):
                portions[length].weight = cells[label]
                portions[length].rank = rank
                portions[length].label = <int32_t>label
                length += cells[label] > 0
            cells += classes
        return length

    cdef Py_ssize_t _from_list(
        self, const Listed* listed, Py_ssize_t length, uint32_t zero_rank
    ) noexcept nogil:
        """The zeros that the list leaves out get what remains of each class's weight."""
        cdef const Portion* by_member = self._by_member
        cdef Portion* portions = self._portions
        cdef Portion* zeros
        cdef Py_ssize_t index, label, negatives = 0
        if length == self._group.count:
            for index in range(length):
                portions[index] = by_member[listed[index].place]
                portions[index].rank = listed[index].rank
            return length
        while negatives < length and listed[negatives].rank < zero_rank:
            negatives += 1
        zeros = portions + negatives
        for label in range(self.class_count):
            zeros[label] = Portion(weight=self.class_weights[label], rank=zero_rank, label=label)
        for index in range(length):
            if index == negatives:
                portions += self.class_count
            portions[index] = by_member[listed[index].place]
            portions[index].rank = listed[index].rank
            zeros[portions[index].label].weight -= portions[index].weight
        return length + self.class_count

    cdef Py_ssize_t _count_missing(self, const Column* column) noexcept nogil:
        cdef Py_ssize_t place, missing = 0
        for place in range(self._group.count):
            missing += rank_at(column, self._rows[place]) == column.size
        return missing
