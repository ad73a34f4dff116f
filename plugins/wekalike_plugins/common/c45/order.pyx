"""WEKA sorts rows in place for each numeric attribute that it rates, and its sort is unstable."""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Member, Sample, positions_of
from wekalike_plugins.common.ranks.columns cimport Column, rank_at
from wekalike_plugins.common.ranks.weka_order cimport sort_as_weka


@cython.final
cdef class RowSorter(Workspace):
    def __init__(self, Sample sample, Py_ssize_t capacity):
        self._sample = sample
        self._rows = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._order = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._keys = <uint32_t*>self.allocate(capacity, sizeof(uint32_t))
        self._unsorted = <Member*>self.allocate(capacity, sizeof(Member))
        self._room.pairs = <uint64_t*>self.allocate(capacity, sizeof(uint64_t))
        self._room.left_stops = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        self._room.right_stops = <int32_t*>self.allocate(capacity, sizeof(int32_t))

    cdef int sort(self, Group* group, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
        """Reorder a group without lists as rating the attributes from `first` up to `end` does."""
        cdef Py_ssize_t attribute, place
        cdef const Column* column
        self._sample.gather_table_rows(group.members, group.count, self._rows)
        for place in range(group.count):
            self._unsorted[place] = group.members[place]
            self._order[place] = <int32_t>place
        for attribute in range(first, end):
            column = &self._sample.columns[attribute]
            if column.is_nominal or attribute == self._sample.class_index:
                continue
            check_signals(&self._work_done, group.count)
            for place in range(group.count):
                self._keys[place] = rank_at(column, self._rows[self._order[place]])
            self.sort_ranks(self._keys, self._order, group.count)
        for place in range(group.count):
            group.members[place] = self._unsorted[self._order[place]]
        return 0

    cdef void sort_ranks(self, uint32_t* ranks, int32_t* items, Py_ssize_t count) noexcept nogil:
        sort_as_weka(ranks, items, count, &self._room)

    cdef reordered(self, rows):
        """The rows, or for None all, as rating every attribute leaves them."""
        cdef GroupStack owner = GroupStack()
        cdef Group* group = owner.push(1)
        self._sample.fill(group, rows)
        with nogil:
            self.sort(group, 0, self._sample.width)
        return positions_of(group)
