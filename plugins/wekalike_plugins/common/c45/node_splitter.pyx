"""One node at a time, for learners that grow their tree in Python."""

cimport cython

from wekalike_plugins.common.c45.class_counts cimport ClassCounts, must_be_leaf
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.splitter cimport GainRatioSplitter
from wekalike_plugins.common.c45.thresholds cimport Thresholds
from wekalike_plugins.common.c45.training_set cimport Subset, SubsetStack, Test, TrainingSet

from wekalike_plugins.common.c45.gaps import least_gaps
from wekalike_plugins.common.c45.settings import SplitSettings
from wekalike_plugins.common.tree import NodeKind


@cython.final
cdef class NodeSplitter:
    """J48's default split of any rows of one data set. Threads can share it."""

    cdef TrainingSet training
    cdef Thresholds thresholds
    cdef object gaps

    def __init__(self, data, *, bint actual_value=True):
        self.training = TrainingSet(data)
        self.thresholds = Thresholds(self.training, not actual_value)
        self.gaps = least_gaps(self.training)

    def find_test(self, rows):
        """The kind, attribute and threshold of the test for the rows, or None for a leaf."""
        cdef SubsetStack owner = SubsetStack()
        cdef Subset* subset = owner.push(1)
        cdef Test test
        cdef bint found
        if self._fill_must_be_leaf(subset, rows):
            return None
        cdef GainRatioSplitter splitter = GainRatioSplitter(
            self.training, SplitSettings(), subset.count, self.gaps
        )
        with nogil:
            found = splitter.find_test(subset, &test)
        if not found:
            return None
        return NodeKind(test.kind), test.attribute, self.thresholds.of(&test)

    def reordered(self, rows):
        """The rows in the order in which WEKA leaves them when it has looked for their test."""
        cdef SubsetStack owner = SubsetStack()
        cdef Subset* subset = owner.push(1)
        if self._fill_must_be_leaf(subset, rows):
            return rows
        return RowSorter(self.training, subset.count).reordered(rows)

    cdef bint _fill_must_be_leaf(self, Subset* subset, rows) except -1:
        cdef ClassCounts class_counts = ClassCounts(self.training.class_count)
        self.training.fill(subset, rows)
        return must_be_leaf(
            class_counts.summarise(subset.cases, subset.count), SplitSettings().min_weight
        )
