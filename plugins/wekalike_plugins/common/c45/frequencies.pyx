"""One attribute of a subset as class weights in order of rank, by whichever way is cheapest."""

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.class_counts cimport ClassCounts
from wekalike_plugins.common.c45.presort cimport Presorter
from wekalike_plugins.common.c45.training_set cimport SortedCase, Subset, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, rank_at

cdef enum:
    # Sorting beats a histogram of more cells a case than this, or than the second if it is large.
    CELLS_PER_CASE = 12
    LARGE_CELLS_PER_CASE = 3
    LARGE = 1 << 15
    MOST_CELLS = 1 << 20
    SMALL = 520  # fits a batch; no power of two, at which the histograms would alias in the cache


@cython.final
cdef class FrequencyCounter(Workspace):
    def __init__(self, TrainingSet training, Py_ssize_t capacity):
        cdef Py_ssize_t cells = min(<Py_ssize_t>MOST_CELLS, CELLS_PER_CASE * capacity)
        cdef Py_ssize_t classes = training.class_count
        cells = max(cells, BATCH * SMALL)
        self.presorter = Presorter(training, capacity)
        self._training = training
        self._class_counts = ClassCounts(classes)
        self._numbers = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self._rows = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._by_case = <Frequency*>self.allocate(capacity, sizeof(Frequency))
        self._entries = <Frequency*>self.allocate(capacity + classes, sizeof(Frequency))
        self._list = <SortedCase*>self.allocate(capacity, sizeof(SortedCase))
        self._cells = <double*>self.allocate(cells, sizeof(double))
        self._known_weights = <double*>self.allocate(classes, sizeof(double))

    cdef int start(self, Subset* subset) except -1 nogil:
        """Turn to a subset, which must stay in place while its frequencies are asked for."""
        cdef Py_ssize_t number, place
        self._subset = subset
        self._next_in_batch = BATCH
        self.weight = self._class_counts.summarise(subset.cases, subset.count).weight
        self.class_count = self._class_counts.size
        self.class_weights = self._class_counts.weights
        for number in range(self.class_count):
            self._numbers[self._class_counts.labels[number]] = <int32_t>number
        for place in range(subset.count):
            self._by_case[place].weight = subset.cases[place].weight
            self._by_case[place].label = self._numbers[subset.cases[place].label]
        self._training.gather_table_rows(subset.cases, subset.count, self._rows)
        return self.presorter.presort(subset, self._rows)

    cdef Frequencies frequencies(self, Py_ssize_t attribute) noexcept nogil:
        """Ask for every attribute in turn. The result holds until the next call."""
        cdef const Column* column = &self._training.columns[attribute]
        cdef const Subset* subset = self._subset
        cdef Py_ssize_t number = self.presorter.list_numbers[attribute], length
        cdef uint32_t zero_rank = self.presorter.zero_ranks[attribute]
        cdef const SortedCase* listed = self._list
        cdef const Frequency* last
        cdef bint is_merged = False
        cdef Frequencies known
        if number >= 0 and subset.list_starts:
            listed = subset.lists + subset.list_starts[number]
            length = subset.list_starts[number + 1] - subset.list_starts[number]
            length = self._from_list(listed, length, zero_rank)
        elif self._takes_histogram(attribute):
            length = self._from_histogram(column, self._histogram(attribute))
            is_merged = True
        else:
            length = self.presorter.sort(attribute, self._rows, subset.count, self._list)
            length = self._from_list(listed, length, zero_rank)

        known = Frequencies(
            entries=self._entries,
            length=length,
            case_count=subset.count,
            weight=self.weight,
            class_weights=self.class_weights,
            is_complete=length == 0 or self._entries[length - 1].rank != column.size,
        )
        if known.is_complete:
            return known
        memcpy(self._known_weights, self.class_weights, self.class_count * sizeof(double))
        known.class_weights = self._known_weights
        while known.length and self._entries[known.length - 1].rank == column.size:
            known.length -= 1
            last = &self._entries[known.length]
            self._known_weights[last.label] -= last.weight
            known.weight -= last.weight
        if not is_merged:
            known.case_count -= length - known.length
        elif not column.is_nominal:
            known.case_count -= self._count_missing(column)
        return known

    cdef bint _takes_histogram(self, Py_ssize_t attribute) noexcept nogil:
        cdef Py_ssize_t cells = self._cell_count(attribute), count = self._subset.count
        if self._training.has_zero_weights:  # They make cuts, and would leave no trace.
            return False
        if self._subset.list_starts and self.presorter.list_numbers[attribute] >= 0:
            return False
        if cells < LARGE:
            return cells <= CELLS_PER_CASE * count
        return cells <= min(<Py_ssize_t>MOST_CELLS, LARGE_CELLS_PER_CASE * count)

    cdef Py_ssize_t _cell_count(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self._training.columns[attribute]
        return (column.size + column.has_missing) * self.class_count

    cdef const double* _histogram(self, Py_ssize_t attribute) noexcept nogil:
        """The weights by rank and class."""
        cdef Py_ssize_t later = attribute, size = 0
        if self._next_in_batch == BATCH:
            while size < BATCH and later < self._training.width:
                if later != self._training.class_index and self._takes_histogram(later):
                    if self._cell_count(later) > SMALL or not self._training.columns[later].narrow:
                        break
                    self._batch[size] = later
                    size += 1
                later += 1
            if size < BATCH:
                memset(self._cells, 0, self._cell_count(attribute) * sizeof(double))
                self._fill_one(&self._training.columns[attribute])
                return self._cells
            self._fill_batch()
            self._next_in_batch = 0
        self._next_in_batch += 1
        return self._cells + (self._next_in_batch - 1) * SMALL

    cdef void _fill_one(self, const Column* column) noexcept nogil:
        cdef Column local = column[0]
        cdef const int32_t* rows = self._rows
        cdef const Frequency* by_case = self._by_case
        cdef double* cells = self._cells
        cdef Py_ssize_t place, cell, classes = self.class_count
        for place in range(self._subset.count):
            cell = rank_at(&local, rows[place]) * classes + by_case[place].label
            cells[cell] += by_case[place].weight

    cdef void _fill_batch(self) noexcept nogil:
        """Each sum waits for the last one to its cell, so several histograms take hardly longer."""
        cdef const uint16_t* ranks[BATCH]
        cdef const int32_t* rows = self._rows
        cdef const Frequency* by_case = self._by_case
        cdef double* cells = self._cells
        cdef Py_ssize_t slot, place, row, classes = self.class_count
        cdef Frequency case
        for slot in range(BATCH):
            ranks[slot] = self._training.columns[self._batch[slot]].narrow
            memset(cells + slot * SMALL, 0, self._cell_count(self._batch[slot]) * sizeof(double))
        for place in range(self._subset.count):
            case, row = by_case[place], rows[place]
            for slot in range(BATCH):
                cells[slot * SMALL + ranks[slot][row] * classes + case.label] += case.weight

    cdef Py_ssize_t _from_histogram(self, const Column* column, const double* cells) noexcept nogil:
        cdef Py_ssize_t classes = self.class_count, label, length = 0
        cdef uint32_t rank, rank_count = column.size + column.has_missing
        cdef Frequency* entries = self._entries
        for rank in range(rank_count):
            for label in range(classes):
                entries[length].weight = cells[label]
                entries[length].rank = rank
                entries[length].label = <int32_t>label
                length += cells[label] > 0
            cells += classes
        return length

    cdef Py_ssize_t _from_list(
        self, const SortedCase* listed, Py_ssize_t length, uint32_t zero_rank
    ) noexcept nogil:
        """The zeros that the list leaves out get what remains of each class's weight."""
        cdef const Frequency* by_case = self._by_case
        cdef Frequency* entries = self._entries
        cdef Frequency* zeros
        cdef Py_ssize_t index, label, negatives = 0
        if length == self._subset.count:
            for index in range(length):
                entries[index] = by_case[listed[index].place]
                entries[index].rank = listed[index].rank
            return length
        while negatives < length and listed[negatives].rank < zero_rank:
            negatives += 1
        zeros = entries + negatives
        for label in range(self.class_count):
            zeros[label] = Frequency(weight=self.class_weights[label], rank=zero_rank, label=label)
        for index in range(length):
            if index == negatives:
                entries += self.class_count
            entries[index] = by_case[listed[index].place]
            entries[index].rank = listed[index].rank
            zeros[entries[index].label].weight -= entries[index].weight
        return length + self.class_count

    cdef Py_ssize_t _count_missing(self, const Column* column) noexcept nogil:
        cdef Py_ssize_t place, missing = 0
        for place in range(self._subset.count):
            missing += rank_at(column, self._rows[place]) == column.size
        return missing
