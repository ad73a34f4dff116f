"""The weights of a node's branches and classes, summed in WEKA's order.

The order cannot change which test is chosen. With missing values or fractional weights it does
change the last bit of a probability, and so the ties behind an ROC area.
"""

cimport cython

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport about_equal, clearly_greater
from wekalike_plugins.common.c45.class_counts cimport ClassCounts, ClassSummary
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport Case, Subset, Test, TrainingSet
from wekalike_plugins.common.tree.nodes cimport AT_MOST, ONE_LABEL


@cython.final
cdef class ContingencyTable(Workspace):
    def __init__(self, TrainingSet training, Partitioner partitioner):
        self.classes = ClassCounts(training.class_count)
        self.branches = <ClassSummary*>self.allocate(training.most_branches, sizeof(ClassSummary))
        self.partitioner = partitioner
        self.sorter = RowSorter(training, training.row_count)
        self._width = training.width
        self._row = ClassCounts(training.class_count)
        self._arranged = <Case*>self.allocate(training.row_count, sizeof(Case))

    cdef int tabulate(
        self, Subset* subset, const Test* test, bint as_grown, bint sorts
    ) except -1 nogil:
        """Sum the table of a test, and leave the partitioner with the shares of its branches.

        Known values count first, in the order that they had when the attribute was evaluated; then
        the missing ones, in their final order. Without `sorts`, both are the order at hand.
        A table that is not `as_grown` is one that WEKA sums again after raising a subtree.
        """
        cdef Py_ssize_t place, branch, first_count
        cdef Case* known = self._arranged
        cdef Case* missing
        cdef double known_weight, proportion
        if sorts:
            self.sorter.sort(subset, 0, test.attribute + 1)
        self.partitioner.route(test, subset.cases, subset.count)
        self.partitioner.arrange(subset.cases, subset.count, known)
        missing = known + subset.count - self.partitioner.missing_count
        if self.partitioner.missing_count == 0:
            self.classes.add_cases(subset.cases, subset.count)
        for place in range(subset.count if self.partitioner.missing_count else 0):
            if self.partitioner.branches[place] < self.partitioner.branch_count:
                self.classes.add(subset.cases[place].label, subset.cases[place].weight)
        first_count = self.partitioner.counts[0]
        if as_grown and test.kind == AT_MOST:
            self.classes.total = _weight_of(known, first_count) + _weight_of(
                known + first_count, missing - known - first_count
            )
        known_weight = self.classes.total

        if sorts:
            self.sorter.sort(subset, test.attribute + 1, self._width)
            self.partitioner.route(test, subset.cases, subset.count)
            _copy_missing(self.partitioner, subset, missing)
        for branch in range(self.partitioner.branch_count):
            if as_grown and test.kind == ONE_LABEL and branch == 1:
                self._subtract_first_side(self._arranged, first_count)
            else:
                self._row.add_cases(known, self.partitioner.counts[branch])
            known += self.partitioner.counts[branch]
            proportion = self._row.total / known_weight
            if about_equal(known_weight, 0):
                proportion = 1.0 / self.partitioner.branch_count
            for place in range(self.partitioner.missing_count if proportion != 0 else 0):
                self._row.add(missing[place].label, proportion * missing[place].weight)
            self.branches[branch] = self._row.close()
        self.classes.add_cases(missing, self.partitioner.missing_count)
        self.summary = self.classes.close()
        for branch in range(self.partitioner.branch_count):
            self.partitioner.shares[branch] = self.branches[branch].weight / self.summary.weight
            if not clearly_greater(self.branches[branch].weight, 0):
                self.branches[branch].majority = self.summary.majority
        return 0

    cdef void _subtract_first_side(self, const Case* first, Py_ssize_t count) noexcept nogil:
        """Start the row as what the known values leave without the first side."""
        cdef double first_weight = self._row.summarise(first, count).weight
        cdef double known_weight = self.classes.total
        cdef Py_ssize_t index
        self.classes.close()
        for index in range(self.classes.size):
            self._row.add(self.classes.labels[index], self.classes.weights[index])
            self.classes.add(self.classes.labels[index], self.classes.weights[index])
        for index in range(self._row.size):
            self._row.add(self._row.labels[index], -self._row.weights[index])
        self.classes.total = known_weight
        self._row.total = known_weight - first_weight


cdef double _weight_of(const Case* cases, Py_ssize_t count) noexcept nogil:
    cdef double weight = 0
    cdef Py_ssize_t place
    for place in range(count):
        weight += cases[place].weight
    return weight


cdef void _copy_missing(Partitioner partitioner, const Subset* subset, Case* target) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(subset.count):
        if partitioner.branches[place] == partitioner.branch_count:
            target[0] = subset.cases[place]
            target += 1
