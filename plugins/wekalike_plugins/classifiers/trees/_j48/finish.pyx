"""From a pruned draft to what a model holds, with every weight summed as WEKA sums it."""

cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft, Note, Pending
from wekalike_plugins.common.c45.sample cimport Group, Test, positions_of
from wekalike_plugins.common.c45.table cimport Tabulator
from wekalike_plugins.common.c45.tally cimport Summary, is_settled
from wekalike_plugins.common.c45.thresholds cimport Thresholds
from wekalike_plugins.common.tree.builder cimport Node
from wekalike_plugins.common.tree.nodes cimport EMPTY, LEAF

import numpy as np


@cython.final
cdef class Finisher(Workspace):
    """Sends the rows down once more. A node's `summary` becomes its row in its parent's table."""

    cdef Draft draft
    cdef Tabulator table
    cdef double least_weight
    cdef const Py_ssize_t[::1] origins
    cdef double* totals  # by node
    cdef bint* is_below_raised  # by node
    cdef bint sorts
    cdef dict kept_rows

    def __init__(self, Draft draft, double least_weight):
        self.draft = draft
        self.table = Tabulator(draft.sample, draft.router)
        self.least_weight = least_weight
        self.origins = draft.builder.origins()
        self.totals = <double*>self.allocate(draft.builder.node_count, sizeof(double))
        self.is_below_raised = <bint*>self.allocate(draft.builder.node_count, sizeof(bint))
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

    def tree(self, bint keeps_midpoints):
        cdef Thresholds thresholds = Thresholds(self.draft.sample, keeps_midpoints)
        cdef Node* nodes = self.draft.builder.nodes
        cdef Py_ssize_t index, node
        for index in range(self.origins.shape[0]):
            node = self.origins[index]
            if self.draft.child_count(node):
                nodes[node].threshold = thresholds.of(&self.draft.notes[node].test)
        return self.draft.builder.finish()

    def figures(self):
        """By node: the total that it predicts with, and the class, weight and errors it shows."""
        cdef Py_ssize_t index, size = self.origins.shape[0]
        arrays = np.empty(size), np.empty(size, np.int32), np.empty(size), np.empty(size)
        cdef double[::1] totals = arrays[0], weights = arrays[2], errors = arrays[3]
        cdef int32_t[::1] labels = arrays[1]
        cdef Summary shown
        for index in range(size):
            shown = self.draft.notes[self.origins[index]].summary
            totals[index] = self.totals[self.origins[index]]
            labels[index] = shown.majority
            weights[index] = shown.weight
            errors[index] = shown.errors
        return arrays

    cdef bint _sums_are_exact(self) noexcept:
        cdef Py_ssize_t index
        cdef const Test* test
        for index in range(self.origins.shape[0]):
            test = &self.draft.notes[self.origins[index]].test
            if test.kind != LEAF and self.draft.sample.columns[test.attribute].has_missing:
                return False
        return self.draft.sample.has_whole_weights

    cdef int _visit_all(self) except -1:
        cdef Pending pending = Pending(self.draft, self.draft.growing_rows)
        cdef bint keeps_rows = self.kept_rows is not None
        cdef Py_ssize_t work_done = 0
        with nogil:
            while pending.pop():
                check_signals(&work_done, pending.group.count)
                if self.draft.notes[pending.node].test.kind == LEAF:
                    self._count_rows(pending.node, &pending.group, keeps_rows)
                else:
                    self._count_table(pending)
                if keeps_rows:
                    with gil:
                        self.kept_rows[pending.node] = _rows_of(&pending.group)
        return 0

    cdef int _count_rows(self, Py_ssize_t node, Group* group, bint keeps_rows) except -1 nogil:
        """For a leaf that has no table: it never had a test, or got its rows by raising."""
        cdef Summary summary = self.table.classes.summarise(group.members, group.count)
        if about_equal(summary.weight, 0):
            self.draft.builder.nodes[node].kind = EMPTY
            self.table.classes.size = 0
        cdef bint was_rated = not is_settled(summary, self.least_weight)
        if keeps_rows and was_rated and not self.is_below_raised[node]:
            self.table.sorter.sort(group, 0, self.draft.sample.width)
        return self._weigh(node, summary)

    cdef int _count_table(self, Pending pending) except -1 nogil:
        """Raising keeps the order of the raised node's rows, and sorts none below it."""
        cdef Py_ssize_t node = pending.node, branch, child
        cdef const Note* note = &self.draft.notes[node]
        cdef Node* nodes = self.draft.builder.nodes
        cdef bint as_rated = not (note.was_raised or self.is_below_raised[node])
        if self.sorts and note.was_raised and not self.is_below_raised[node]:
            self.table.sorter.sort(&pending.group, 0, self.draft.sample.width)
        nodes[node].neighbours = self.draft.router.neighbours(&note.test, &pending.group)
        self.table.tabulate(&pending.group, &note.test, as_rated, self.sorts and as_rated)
        self._weigh(node, self.table.summary)
        cdef Py_ssize_t count = self.draft.child_count(node)
        for branch in range(count):
            child = nodes[node].first_child + branch
            nodes[child].share = self.draft.router.shares[branch]
            self.draft.notes[child].summary = self.table.branches[branch]
            self.is_below_raised[child] = not as_rated
        if count:
            self.draft.router.divide(&pending.group, pending.push(nodes[node].first_child, count))
        return 0

    cdef int _weigh(self, Py_ssize_t node, Summary summary) except -1 nogil:
        self.totals[node] = summary.weight
        if node == 0:
            self.draft.notes[0].summary = summary
        return self.draft.builder.weigh(
            node, self.table.classes.labels, self.table.classes.weights, self.table.classes.size
        )


cdef tuple _rows_of(const Group* group):
    weights = [group.members[place].weight for place in range(group.count)]
    return positions_of(group), np.array(weights)
