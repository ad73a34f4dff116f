"""WEKA sorts rows in place for each numeric attribute that it rates, and its sort is unstable."""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike_plugins.common.c45.training_set cimport (
    Case,
    Subset,
    SubsetStack,
    TrainingSet,
    positions_of,
)
from wekalike_plugins.common.ranks.columns cimport Column, rank_at
from wekalike_plugins.common.ranks.weka_order cimport sort_as_weka


@cython.final
cdef class RowSorter(Workspace):
    def __init__(self, TrainingSet training, Py_ssize_t capacity):
        self._training = training
        self._rows = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._order = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._keys = <uint32_t*>self.allocate(capacity, sizeof(uint32_t))
        self._unsorted = <Case*>self.allocate(capacity, sizeof(Case))
        self._buffers.pairs = <uint64_t*>self.allocate(capacity, sizeof(uint64_t))
        self._buffers.left_stops = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._buffers.right_stops = <int32_t*>self.allocate(capacity, sizeof(int32_t))

    cdef int sort(self, Subset* subset, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
        """Reorder a subset without lists as evaluating attributes `first` up to `end` does."""
        cdef Py_ssize_t attribute, place
        cdef const Column* column
        self._training.gather_table_rows(subset.cases, subset.count, self._rows)
        for place in range(subset.count):
            self._unsorted[place] = subset.cases[place]
            self._order[place] = <int32_t>place
        for attribute in range(first, end):
            column = &self._training.columns[attribute]
            if column.is_nominal or attribute == self._training.class_index:
                continue
            check_signals(&self._work_done, subset.count)
            for place in range(subset.count):
                self._keys[place] = rank_at(column, self._rows[self._order[place]])
            self.sort_ranks(self._keys, self._order, subset.count)
        for place in range(subset.count):
            subset.cases[place] = self._unsorted[self._order[place]]
        return 0

    cdef void sort_ranks(self, uint32_t* ranks, int32_t* items, Py_ssize_t count) noexcept nogil:
        sort_as_weka(ranks, items, count, &self._buffers)

    cdef reordered(self, rows):
        """The rows, or for None all, as evaluating every attribute leaves them."""
        cdef SubsetStack owner = SubsetStack()
        cdef Subset* subset = owner.push(1)
        self._training.fill(subset, rows)
        with nogil:
            self.sort(subset, 0, self._training.width)
        return positions_of(subset)
