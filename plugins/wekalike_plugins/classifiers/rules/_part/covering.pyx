"""Turns the path of each partial tree into a rule, and takes away the rows that it covers."""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memset

from wekalike.native.memory cimport Workspace, allocate_or_raise
from wekalike.native.tolerant cimport about_equal, clearly_less
from wekalike_plugins.classifiers.rules._part.partial_tree cimport Node, PartialTree
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Member, Sample
from wekalike_plugins.common.c45.table cimport Tabulator
from wekalike_plugins.common.c45.tally cimport Summary
from wekalike_plugins.common.c45.thresholds cimport Thresholds
from wekalike_plugins.common.tree.nodes cimport LEAF, Neighbours

from wekalike_plugins.classifiers.rules._rule_list import Condition, Rule


cdef struct Step:
    const Node* node
    Py_ssize_t branch
    double share
    Neighbours neighbours


@cython.final
cdef class Covering(Workspace):
    """Holds the remaining rows twice: with presorted lists, and in WEKA's order for the sums."""

    cdef Sample sample
    cdef Router router
    cdef PartialTree tree
    cdef Tabulator table
    cdef Thresholds thresholds
    cdef bint sorts
    cdef GroupStack listed, ordered  # The remaining rows are the first group of each.
    cdef double* covers  # by member
    cdef int32_t* places  # by member

    # The last rule. Its class weights are in the table.
    cdef Step* path
    cdef Py_ssize_t path_length
    cdef Summary shown
    cdef double total

    def __init__(self, data, rules, confidence, bint keeps_midpoints, bint in_weka_order):
        cdef Py_ssize_t attribute
        self.sample = Sample(data)
        self.router = Router(self.sample)
        self.tree = PartialTree(self.sample, self.router, rules, confidence)
        self.table = Tabulator(self.sample, self.router)
        self.thresholds = Thresholds(self.sample, keeps_midpoints, after_rating=True)
        self.sorts = not self.sample.has_whole_weights
        for attribute in range(self.sample.width):
            self.sorts |= self.sample.columns[attribute].has_missing
        self.sorts &= in_weka_order
        self.listed, self.ordered = GroupStack(), GroupStack()
        self.sample.fill(self.listed.push(1), None)
        self.sample.fill(self.ordered.push(1), None)
        self.covers = <double*>self.allocate(self.sample.row_count, sizeof(double))
        self.places = <int32_t*>self.allocate(self.sample.row_count, sizeof(int32_t))
        # Each test on a path leaves out at least one row.
        self.path = <Step*>self.allocate(self.sample.row_count, sizeof(Step))

    @property
    def rows_left(self):
        return self.listed.groups[0].count

    def next_rule(self):
        with nogil:
            self.tree.build(&self.listed.groups[0])
            self._follow_path()
            self._keep_uncovered(self.listed)
            self._keep_uncovered(self.ordered)
        return self._rule()

    cdef int _follow_path(self) except -1 nogil:
        """Sum the tables along the chosen path, for its shares and its leaf."""
        cdef const Node* node = self.tree.nodes
        cdef Py_ssize_t index = 0, first, branch
        cdef Neighbours neighbours
        self.path_length = 0
        while node.chosen_child:
            neighbours = self.router.neighbours(&node.test, &self.ordered.groups[index])
            self.table.tabulate(&self.ordered.groups[index], &node.test, True, self.sorts)
            branch = node.chosen_child - node.first_child
            self.path[self.path_length] = Step(
                node=node, branch=branch, share=self.router.shares[branch], neighbours=neighbours
            )
            self.path_length += 1
            self.shown = self.table.branches[branch]
            first = self.ordered.size
            self.ordered.push(self.router.branch_count)
            self.router.divide(&self.ordered.groups[index], &self.ordered.groups[first])
            self.ordered.keep_after(1, first + branch)
            index = 1
            node = &self.tree.nodes[node.chosen_child]

        cdef Group* leaf = &self.ordered.groups[index]
        cdef Summary summary
        if node.test.kind == LEAF:
            summary = self.table.classes.summarise(leaf.members, leaf.count)
        else:
            self.table.tabulate(leaf, &node.test, True, self.sorts)
            summary = self.table.summary
        self.total = summary.weight
        if self.path_length == 0:
            self.shown = summary
        self.ordered.drop_to(1)
        return 0

    cdef int _keep_uncovered(self, GroupStack stack) except -1 nogil:
        cdef Group* rest = stack.push(1)
        cdef const Group* group = &stack.groups[0]
        cdef Py_ssize_t place
        self._find_covers(group)
        rest.members = <Member*>allocate_or_raise(group.count * sizeof(Member))
        memset(self.places, -1, group.count * sizeof(int32_t))
        for place in range(group.count):
            if clearly_less(self.covers[place], 1):
                self.places[place] = <int32_t>rest.count
                rest.members[rest.count] = group.members[place]
                rest.members[rest.count].weight *= 1 - self.covers[place]
                rest.count += 1
        self.tree.chooser.hand_down_to(group, rest, self.places)
        stack.keep_after(0, 1)
        return 0

    cdef void _find_covers(self, const Group* group) noexcept nogil:
        """A row's cover is the product of the shares of the tests it misses, or 0 if one fails."""
        cdef Py_ssize_t index, place
        cdef const int32_t* branches = self.router.branches
        cdef Step step
        for place in range(group.count):
            self.covers[place] = 1
        for index in reversed(range(self.path_length)):
            step = self.path[index]
            self.router.route(&step.node.test, group.members, group.count)
            for place in range(group.count):
                if branches[place] == self.router.branch_count:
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
