"""From a pruned working tree to what a model holds, with every weight summed as WEKA sums it."""

cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._j48.working_tree cimport NodeInfo, NodeStack, WorkingTree
from wekalike_plugins.common.c45.class_counts cimport ClassSummary, must_be_leaf
from wekalike_plugins.common.c45.contingency cimport ContingencyTable
from wekalike_plugins.common.c45.thresholds cimport Thresholds
from wekalike_plugins.common.c45.training_set cimport Subset, Test, positions_of
from wekalike_plugins.common.tree.builder cimport Node
from wekalike_plugins.common.tree.nodes cimport EMPTY, LEAF

import numpy as np


@cython.final
cdef class Finisher(Workspace):
    """Sends the rows down once more. A node's `summary` becomes its row in its parent's table."""

    cdef WorkingTree tree
    cdef ContingencyTable table
    cdef double min_weight  # as in growing
    cdef const Py_ssize_t[::1] origins  # by node of the pruned tree: its number in the working tree
    cdef double* totals  # by node: the weight of its cases
    cdef bint* is_below_raised  # by node: whether an ancestor has been raised
    cdef bint sorts  # whether the rows are brought into WEKA's order
    cdef dict kept_rows  # by node, if they are asked for

    def __init__(self, WorkingTree tree, double min_weight):
        self.tree = tree
        self.table = ContingencyTable(tree.training, tree.partitioner)
        self.min_weight = min_weight
        self.origins = tree.builder.origins()
        self.totals = <double*>self.allocate(tree.builder.node_count, sizeof(double))
        self.is_below_raised = <bint*>self.allocate(tree.builder.node_count, sizeof(bint))
        self.is_below_raised[0] = False

    def count(self, bint in_weka_order):
        self.sorts = in_weka_order and not self._sums_are_exact()
        self._visit_all()

    def count_and_keep_rows(self):
        """Return the positions and weights of each node's rows, in WEKA's order."""
        self.sorts = True
        self.kept_rows = {}
        self._visit_all()
        return [self.kept_rows[node] for node in self.origins]

    def to_tree(self, bint keeps_midpoints):
        cdef Thresholds thresholds = Thresholds(self.tree.training, keeps_midpoints)
        cdef Node* nodes = self.tree.builder.nodes
        cdef Py_ssize_t index, node
        for index in range(self.origins.shape[0]):
            node = self.origins[index]
            if self.tree.child_count(node):
                nodes[node].threshold = thresholds.of(&self.tree.infos[node].test)
        return self.tree.builder.finish()

    def figures(self):
        """By node: the total that it predicts with, and the class, weight and errors it shows."""
        cdef Py_ssize_t index, size = self.origins.shape[0]
        arrays = np.empty(size), np.empty(size, np.int32), np.empty(size), np.empty(size)
        cdef double[::1] totals = arrays[0], weights = arrays[2], errors = arrays[3]
        cdef int32_t[::1] labels = arrays[1]
        cdef ClassSummary shown
        for index in range(size):
            shown = self.tree.infos[self.origins[index]].summary
            totals[index] = self.totals[self.origins[index]]
            labels[index] = shown.majority
            weights[index] = shown.weight
            errors[index] = shown.errors
        return arrays

    cdef bint _sums_are_exact(self) noexcept:
        cdef Py_ssize_t index
        cdef const Test* test
        for index in range(self.origins.shape[0]):
            test = &self.tree.infos[self.origins[index]].test
            if test.kind != LEAF and self.tree.training.columns[test.attribute].has_missing:
                return False
        return self.tree.training.has_whole_weights

    cdef int _visit_all(self) except -1:
        cdef NodeStack pending = NodeStack(self.tree, self.tree.growing_rows)
        cdef bint keeps_rows = self.kept_rows is not None
        cdef Py_ssize_t work_done = 0
        with nogil:
            while pending.pop():
                check_signals(&work_done, pending.subset.count)
                if self.tree.infos[pending.node].test.kind == LEAF:
                    self._count_rows(pending.node, &pending.subset, keeps_rows)
                else:
                    self._count_table(pending)
                if keeps_rows:
                    with gil:
                        self.kept_rows[pending.node] = _rows_of(&pending.subset)
        return 0

    cdef int _count_rows(self, Py_ssize_t node, Subset* subset, bint keeps_rows) except -1 nogil:
        """For a leaf that has no table: it never had a test, or got its rows by raising."""
        cdef ClassSummary summary = self.table.classes.summarise(subset.cases, subset.count)
        if about_equal(summary.weight, 0):
            self.tree.builder.nodes[node].kind = EMPTY
            self.table.classes.size = 0
        cdef bint was_searched = not must_be_leaf(summary, self.min_weight)
        if keeps_rows and was_searched and not self.is_below_raised[node]:
            self.table.sorter.sort(subset, 0, self.tree.training.width)
        return self._weigh(node, summary)

    cdef int _count_table(self, NodeStack pending) except -1 nogil:
        """Raising keeps the order of the raised node's rows, and sorts none below it."""
        cdef Py_ssize_t node = pending.node, branch, child
        cdef const NodeInfo* info = &self.tree.infos[node]
        cdef Node* nodes = self.tree.builder.nodes
        cdef bint as_grown = not (info.was_raised or self.is_below_raised[node])
        if self.sorts and info.was_raised and not self.is_below_raised[node]:
            self.table.sorter.sort(&pending.subset, 0, self.tree.training.width)
        nodes[node].neighbours = self.tree.partitioner.neighbours(&info.test, &pending.subset)
        self.table.tabulate(&pending.subset, &info.test, as_grown, self.sorts and as_grown)
        self._weigh(node, self.table.summary)
        cdef Py_ssize_t first = nodes[node].first_child, count = self.tree.child_count(node)
        for branch in range(count):
            child = first + branch
            nodes[child].share = self.tree.partitioner.shares[branch]
            self.tree.infos[child].summary = self.table.branches[branch]
            self.is_below_raised[child] = not as_grown
        if count:
            self.tree.partitioner.partition(&pending.subset, pending.push(first, count))
        return 0

    cdef int _weigh(self, Py_ssize_t node, ClassSummary summary) except -1 nogil:
        self.totals[node] = summary.weight
        if node == 0:
            self.tree.infos[0].summary = summary
        return self.tree.builder.set_weights(
            node, self.table.classes.labels, self.table.classes.weights, self.table.classes.size
        )


cdef tuple _rows_of(const Subset* subset):
    weights = [subset.cases[place].weight for place in range(subset.count)]
    return positions_of(subset), np.array(weights)
