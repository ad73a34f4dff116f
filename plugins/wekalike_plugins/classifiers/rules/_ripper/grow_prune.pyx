"""Splits rows into a growing set and a pruning set."""

cimport cython
from libc.string cimport memset

from wekalike.java.random cimport Random
from wekalike.native.memory cimport Workspace
from wekalike.native.random cimport Generator, shuffle
from wekalike_plugins.common.c45.training_set cimport TrainingSet

import numpy as np


@cython.final
cdef class GrowPruneSplitter(Workspace):
    """One generator serves all classes."""

    cdef TrainingSet training
    cdef Generator generator
    cdef Py_ssize_t folds  # One of them is for pruning.
    cdef const Py_ssize_t[::1] class_order  # from the rarest class on
    cdef Py_ssize_t* ends  # by class: where its rows end in `by_class`
    cdef Py_ssize_t* by_class  # the rows, class by class

    def __init__(self, TrainingSet training, class_order, Py_ssize_t folds, Random random):
        self.training = training
        self.generator = random.generator
        self.folds = folds
        self.class_order = class_order
        self.ends = <Py_ssize_t*>self.allocate(training.class_count, sizeof(Py_ssize_t))
        self.by_class = <Py_ssize_t*>self.allocate(training.row_count, sizeof(Py_ssize_t))

    def shuffle(self, const Py_ssize_t[::1] rows):
        """Shuffle each class's rows, join the classes in their order, and stratify them."""
        result = np.empty(rows.shape[0], dtype=np.intp)
        cdef Py_ssize_t[::1] folded = result
        cdef Py_ssize_t place, turn, end, start = 0, fold = 0, source = 0
        with nogil:
            self._sort_by_class(rows)
            for turn in range(self.class_order.shape[0]):
                end = self.ends[self.class_order[turn]]
                shuffle(&self.generator, self.by_class + start, end - start)
                start = end
            for place in range(rows.shape[0]):
                folded[place] = self.by_class[source]
                source += self.folds
                if source >= rows.shape[0]:
                    fold += 1
                    source = fold
        return result

    def split(self, order):
        """The rows for growing, and those for pruning."""
        growing = len(order) * (self.folds - 1) // self.folds
        return order[:growing], order[growing:]

    cdef void _sort_by_class(self, const Py_ssize_t[::1] rows) noexcept nogil:
        cdef Py_ssize_t* ends = self.ends
        cdef Py_ssize_t place, turn, label, start = 0
        memset(ends, 0, self.training.class_count * sizeof(Py_ssize_t))
        for place in range(rows.shape[0]):
            ends[self.training.cases[rows[place]].label] += 1
        for turn in range(self.class_order.shape[0]):
            label = self.class_order[turn]
            ends[label], start = start, start + ends[label]
        for place in range(rows.shape[0]):  # Each class's start counts up to its end.
            label = self.training.cases[rows[place]].label
            self.by_class[ends[label]] = rows[place]
            ends[label] += 1
