"""One node at a time, for learners that grow their tree in Python."""

cimport cython

from wekalike_plugins.common.c45.chooser cimport Chooser
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Sample, Test
from wekalike_plugins.common.c45.tally cimport Tally, is_settled
from wekalike_plugins.common.c45.thresholds cimport Thresholds

from wekalike_plugins.common.c45.gaps import least_gaps
from wekalike_plugins.common.c45.rules import SplitRules
from wekalike_plugins.common.tree import NodeKind


@cython.final
cdef class SplitChooser:
    """J48's default split of any rows of one data set. Threads can share it."""

    cdef Sample sample
    cdef Thresholds thresholds
    cdef object gaps

    def __init__(self, data, *, bint actual_value=True):
        self.sample = Sample(data)
        self.thresholds = Thresholds(self.sample, not actual_value)
        self.gaps = least_gaps(self.sample)

    def choose(self, rows):
        """The kind, attribute and threshold of the test for the rows, or None for a leaf."""
        cdef GroupStack owner = GroupStack()
        cdef Group* group = owner.push(1)
        cdef Test test
        cdef bint found
        if self._fill_is_settled(group, rows):
            return None
        cdef Chooser chooser = Chooser(self.sample, SplitRules(), group.count, self.gaps)
        with nogil:
            found = chooser.choose(group, &test)
        if not found:
            return None
        return NodeKind(test.kind), test.attribute, self.thresholds.of(&test)

    def reordered(self, rows):
        """The rows in the order in which WEKA leaves them when it has looked for their test."""
        cdef GroupStack owner = GroupStack()
        cdef Group* group = owner.push(1)
        if self._fill_is_settled(group, rows):
            return rows
        return RowSorter(self.sample, group.count).reordered(rows)

    cdef bint _fill_is_settled(self, Group* group, rows) except -1:
        cdef Tally tally = Tally(self.sample.class_count)
        self.sample.fill(group, rows)
        return is_settled(tally.summarise(group.members, group.count), SplitRules().least_weight)
