"""Turns the path of each partial tree into a rule, and takes away the rows that it covers."""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memset

from wekalike.native.memory cimport Workspace, allocate_or_raise
from wekalike.native.tolerant cimport about_equal, clearly_less
from wekalike_plugins.classifiers.rules._part.partial_tree cimport PartialNode, PartialTree
from wekalike_plugins.common.c45.class_counts cimport ClassSummary
from wekalike_plugins.common.c45.contingency cimport ContingencyTable
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.thresholds cimport Thresholds
from wekalike_plugins.common.c45.training_set cimport Case, Subset, SubsetStack, TrainingSet
from wekalike_plugins.common.tree.nodes cimport LEAF, Neighbours

from wekalike_plugins.classifiers.rules._rule_list import Condition, Rule


cdef struct Step:  # a condition of a rule
    const PartialNode* node
    Py_ssize_t branch  # the one that the rule takes
    double share  # of a case that misses the attribute
    Neighbours neighbours  # of a numeric threshold


@cython.final
cdef class Covering(Workspace):
    """Holds the remaining rows twice: with presorted lists, and in WEKA's order for the sums."""

    cdef TrainingSet training
    cdef Partitioner partitioner
    cdef PartialTree tree
    cdef ContingencyTable table
    cdef Thresholds thresholds
    cdef bint sorts  # whether the rows are brought into WEKA's order
    cdef SubsetStack listed, ordered  # The remaining rows are the first subset of each.
    cdef double* covers  # by case: how much of it the last rule covers
    cdef int32_t* places  # by case: its place among those that remain, or -1

    # The last rule. Its class weights are in the table.
    cdef Step* path
    cdef Py_ssize_t path_length
    cdef ClassSummary shown  # the weight, errors and class in its text
    cdef double total  # what its class weights are divided by

    def __init__(self, data, settings, confidence, bint keeps_midpoints, bint in_weka_order):
        cdef Py_ssize_t attribute
        self.training = TrainingSet(data)
        self.partitioner = Partitioner(self.training)
        self.tree = PartialTree(self.training, self.partitioner, settings, confidence)
        self.table = ContingencyTable(self.training, self.partitioner)
        self.thresholds = Thresholds(self.training, keeps_midpoints, after_search=True)
        self.sorts = not self.training.has_whole_weights
        for attribute in range(self.training.width):
            self.sorts |= self.training.columns[attribute].has_missing
        self.sorts &= in_weka_order
        self.listed, self.ordered = SubsetStack(), SubsetStack()
        self.training.fill(self.listed.push(1), None)
        self.training.fill(self.ordered.push(1), None)
        self.covers = <double*>self.allocate(self.training.row_count, sizeof(double))
        self.places = <int32_t*>self.allocate(self.training.row_count, sizeof(int32_t))
        # Each test on a path leaves out at least one row.
        self.path = <Step*>self.allocate(self.training.row_count, sizeof(Step))

    @property
    def rows_left(self):
        return self.listed.subsets[0].count

    def next_rule(self):
        with nogil:
            self.tree.build(&self.listed.subsets[0])
            self._follow_path()
            self._keep_uncovered(self.listed)
            self._keep_uncovered(self.ordered)
        return self._rule()

    cdef int _follow_path(self) except -1 nogil:
        """Sum the tables along the chosen path, for its shares and its leaf."""
        cdef const PartialNode* node = self.tree.nodes
        cdef Py_ssize_t index = 0, first, branch
        cdef Neighbours neighbours
        self.path_length = 0
        while node.chosen_child:
            neighbours = self.partitioner.neighbours(&node.test, &self.ordered.subsets[index])
            self.table.tabulate(&self.ordered.subsets[index], &node.test, True, self.sorts)
            branch = node.chosen_child - node.first_child
            self.path[self.path_length] = Step(
                node, branch, self.partitioner.shares[branch], neighbours
            )
            self.path_length += 1
            self.shown = self.table.branches[branch]
            first = self.ordered.size
            self.ordered.push(self.partitioner.branch_count)
            self.partitioner.partition(&self.ordered.subsets[index], &self.ordered.subsets[first])
            self.ordered.keep_after(1, first + branch)
            index = 1
            node = &self.tree.nodes[node.chosen_child]

        cdef Subset* leaf = &self.ordered.subsets[index]
        cdef ClassSummary summary
        if node.test.kind == LEAF:
            summary = self.table.classes.summarise(leaf.cases, leaf.count)
        else:
            self.table.tabulate(leaf, &node.test, True, self.sorts)
            summary = self.table.summary
        self.total = summary.weight
        if self.path_length == 0:
            self.shown = summary
        self.ordered.drop_to(1)
        return 0

    cdef int _keep_uncovered(self, SubsetStack stack) except -1 nogil:
        cdef Subset* rest = stack.push(1)
        cdef const Subset* subset = &stack.subsets[0]
        cdef Py_ssize_t place
        self._find_covers(subset)
        rest.cases = <Case*>allocate_or_raise(subset.count * sizeof(Case))
        memset(self.places, -1, subset.count * sizeof(int32_t))
        for place in range(subset.count):
            if clearly_less(self.covers[place], 1):
                self.places[place] = <int32_t>rest.count
                rest.cases[rest.count] = subset.cases[place]
                rest.cases[rest.count].weight *= 1 - self.covers[place]
                rest.count += 1
        self.tree.splitter.filter_lists(subset, rest, self.places)
        stack.keep_after(0, 1)
        return 0

    cdef void _find_covers(self, const Subset* subset) noexcept nogil:
        """A row's cover is the product of the shares of the tests it misses, or 0 if one fails."""
        cdef Py_ssize_t index, place
        cdef const int32_t* branches = self.partitioner.branches
        cdef Step step
        for place in range(subset.count):
            self.covers[place] = 1
        for index in reversed(range(self.path_length)):
            step = self.path[index]
            self.partitioner.route(&step.node.test, subset.cases, subset.count)
            for place in range(subset.count):
                if branches[place] == self.partitioner.branch_count:
                    self.covers[place] *= step.share
                else:
                    self.covers[place] *= branches[place] == step.branch

    cdef _rule(self):
        cdef Py_ssize_t index, size = 0 if about_equal(self.total, 0) else self.table.classes.size
        cdef Step step
        conditions = []
        for index in range(self.path_length):
            step = self.path[index]
            kind, attribute = step.node.test.kind, step.node.test.attribute
            threshold = self.thresholds.of(&step.node.test)
            neighbours = step.neighbours.below, step.neighbours.above
            conditions.append(
                Condition(kind, attribute, threshold, step.branch, step.share, neighbours)
            )
        return Rule(
            conditions,
            classes=[self.table.classes.labels[index] for index in range(size)],
            probabilities=[self.table.classes.weights[index] / self.total for index in range(size)],
            label=self.shown.majority,
            weight=self.shown.weight,
            errors=self.shown.errors,
        )
