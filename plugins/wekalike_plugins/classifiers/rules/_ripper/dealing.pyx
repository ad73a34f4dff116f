"""Parts rows for growing and pruning."""

cimport cython
from libc.string cimport memset

from wekalike.java.random cimport Random
from wekalike.native.memory cimport Workspace
from wekalike.native.random cimport Generator, shuffle
from wekalike_plugins.common.c45.sample cimport Sample

import numpy as np


@cython.final
cdef class Dealer(Workspace):
    """One generator serves all classes."""

    cdef Sample sample
    cdef Generator generator
    cdef Py_ssize_t folds
    cdef const Py_ssize_t[::1] class_order
    cdef Py_ssize_t* ends  # by class
    cdef Py_ssize_t* chained

    def __init__(self, Sample sample, class_order, Py_ssize_t folds, Random random):
        self.sample = sample
        self.generator = random.generator
        self.folds = folds
        self.class_order = class_order
        self.ends = <Py_ssize_t*>self.allocate(sample.class_count, sizeof(Py_ssize_t))
        self.chained = <Py_ssize_t*>self.allocate(sample.row_count, sizeof(Py_ssize_t))

    def deal(self, const Py_ssize_t[::1] rows):
        """Shuffle each class's rows, chain the classes in their order, and deal them into folds."""
        result = np.empty(rows.shape[0], dtype=np.intp)
        cdef Py_ssize_t[::1] dealt = result
        cdef Py_ssize_t place, turn, end, start = 0, fold = 0, source = 0
        with nogil:
            self._chain(rows)
            for turn in range(self.class_order.shape[0]):
                end = self.ends[self.class_order[turn]]
                shuffle(&self.generator, self.chained + start, end - start)
                start = end
            for place in range(rows.shape[0]):
                dealt[place] = self.chained[source]
                source += self.folds
                if source >= rows.shape[0]:
                    fold += 1
                    source = fold
        return result

    def cut(self, deal):
        """The rows for growing, and those for pruning."""
        growing = len(deal) * (self.folds - 1) // self.folds
        return deal[:growing], deal[growing:]

    cdef void _chain(self, const Py_ssize_t[::1] rows) noexcept nogil:
        cdef Py_ssize_t* ends = self.ends
        cdef Py_ssize_t place, turn, label, start = 0
        memset(ends, 0, self.sample.class_count * sizeof(Py_ssize_t))
        for place in range(rows.shape[0]):
            ends[self.sample.members[rows[place]].label] += 1
        for turn in range(self.class_order.shape[0]):
            label = self.class_order[turn]
            ends[label], start = start, start + ends[label]
        for place in range(rows.shape[0]):  # Each class's start counts up to its end.
            label = self.sample.members[rows[place]].label
            self.chained[ends[label]] = rows[place]
            ends[label] += 1
