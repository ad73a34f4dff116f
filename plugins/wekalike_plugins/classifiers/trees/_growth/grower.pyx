"""Grows a tree depth first: when to stop, which attributes to try, and what each node keeps."""

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wekalike.java.random cimport Random
from wekalike.native.memory cimport Workspace, reserve
from wekalike.native.random cimport next_below
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    Moments,
    add_target,
    no_moments,
    sum_of,
    sum_of_squares,
)
from wekalike_plugins.classifiers.trees._growth.splitter cimport Branch, Split
from wekalike_plugins.common.tree.builder cimport ClassWeight, Node
from wekalike_plugins.common.tree.nodes cimport EMPTY

import numpy as np

from wekalike_plugins.classifiers.trees._growth.counting import CountingSplitter, countable_weight
from wekalike_plugins.classifiers.trees._growth.ordered import PresortedSplitter, ResortingSplitter


cdef Splitter _splitter_for(Sample sample, bint is_random):
    weight = countable_weight(sample)
    if weight:
        return CountingSplitter(sample, weight)
    if is_random:
        return ResortingSplitter(sample)
    return PresortedSplitter(sample)


cdef object rows_of(const void* table, Py_ssize_t width, const Py_ssize_t[::1] nodes):
    """From a table with `width` numbers for each node, the rows of these nodes as an array."""
    result = np.empty((nodes.shape[0], width))
    cdef double[:, ::1] rows = result
    cdef Py_ssize_t place
    for place in range(nodes.shape[0]):
        memcpy(&rows[place, 0], <const double*>table + nodes[place] * width, width * sizeof(double))
    return result


@cython.final
cdef class Grower(Workspace):
    """Grows REPTree's tree or, if given generators, a RandomTree's on each bag of `starts`.

    Every node of `builder` gets the class weights or the mean that its parent handed down. A
    negative `max_depth` sets no limit.
    """

    def __init__(
        self,
        data,
        *,
        double min_weight,
        double variance_share,
        Py_ssize_t max_depth,
        starts=None,
        list randoms=None,
        Py_ssize_t draws=0,
        bint ties_by_draw=False,
    ):
        cdef Sample sample = Sample(data, starts)
        cdef Py_ssize_t trees = sample.bag_count, tree
        cdef Py_ssize_t* roots = <Py_ssize_t*>self.allocate(trees, sizeof(Py_ssize_t))
        cdef Generator* generators = <Generator*>self.allocate_zeros(trees, sizeof(Generator))
        self.sample = sample
        self.min_weight = min_weight
        self.variance_share = variance_share
        self.max_depth = max_depth
        self.ties_by_draw = ties_by_draw
        self.is_random = randoms is not None
        self.draws = draws if self.is_random else sample.width - 1
        self.builder = TreeBuilder()
        self.root_weights = <double*>self.allocate(sample.class_count, sizeof(double))
        self.tree_totals = <SplitTotal*>self.allocate(sample.width, sizeof(SplitTotal))
        self.attribute_order = <int32_t*>self.allocate(sample.width, sizeof(int32_t))
        self.features = <Feature*>self.allocate(sample.width, sizeof(Feature))
        self.splitter = _splitter_for(sample, self.is_random)
        if self.is_random:
            for tree in range(trees):
                generators[tree] = (<Random?>randoms[tree]).generator
        with nogil:
            for tree in range(trees):
                roots[tree] = self.builder.add_leaves(1) if tree else 0
                sample.select_bag(tree)
                sample.adapt_to_units()
                self.generator = generators[tree]
                self._grow_tree(roots[tree])
        self.roots = [roots[tree] for tree in range(trees)]
        self.splitter = None

    def __dealloc__(self):
        free(self.pending)
        free(self.spreads)
        free(self.totals)

    def split_totals(self):
        """A row for each tree and attribute that it split on: position, summed gain and splits."""
        result = np.empty((self.total_count, 3))
        cdef double[:, ::1] table = result
        if self.total_count:
            memcpy(&table[0, 0], self.totals, self.total_count * sizeof(SplitTotal))
        return result

    def node_spreads(self):
        """If the class is numeric, a row for each finished node: its weight and variance."""
        if self.sample.class_count:
            return None
        return rows_of(self.spreads, 2, self.builder.origins(self.roots))

    cdef int _grow_tree(self, Py_ssize_t root) except -1 nogil:
        cdef Py_ssize_t width = self.sample.width, work_done = 0, attribute
        for attribute in range(width):
            self.attribute_order[attribute] = attribute + (attribute >= self.sample.class_index)
            self.tree_totals[attribute] = SplitTotal(attribute=attribute, gain=0, splits=0)
        self.splitter.start()
        self._add_root(root)
        while self.pending_count:
            self.pending_count -= 1
            check_signals(&work_done, self.pending[self.pending_count].rows.count * self.draws)
            self._grow(self.pending[self.pending_count])
        reserve(&self.totals, &self.total_capacity, self.total_count + width, sizeof(SplitTotal))
        for attribute in range(width):
            self.totals[self.total_count] = self.tree_totals[attribute]
            self.total_count += self.tree_totals[attribute].splits > 0
        return 0

    cdef int _add_root(self, Py_ssize_t node) except -1 nogil:
        cdef Py_ssize_t classes = self.sample.class_count, place
        cdef const double* targets = self.sample.targets
        cdef const double* row_weights = self.sample.weights
        cdef double* weights = self.root_weights
        cdef Moments moments = no_moments()
        cdef StackRecord root = StackRecord(
            node=node, depth=0, rows=Range(start=0, count=self.sample.size), weight=0
        )
        if classes:
            memset(weights, 0, classes * sizeof(double))
            for place in range(self.sample.size):
                weights[<Py_ssize_t>targets[place]] += row_weights[place]
            # The two learners add up the same weights in different orders.
            if self.is_random:
                root.weight = sum_of(weights, classes)
            else:
                root.weight = sum_of(row_weights, self.sample.size)
            self.builder.set_weights(node, NULL, weights, classes)
        else:
            for place in range(self.sample.size):
                add_target(&moments, targets[place], row_weights[place])
            root.weight = moments.weight
            self._set_mean(node, moments.total / moments.weight)
            self.min_variance = self.variance_share * (sum_of_squares(&moments) / moments.weight)
            reserve(&self.spreads, &self.spread_capacity, node + 1, sizeof(Spread))
        return self._push(root)

    cdef int _grow(self, StackRecord at) except -1 nogil:
        cdef const Node* node = &self.builder.nodes[at.node]
        cdef bint stops = at.weight < 2 * self.min_weight or 0 <= self.max_depth <= at.depth
        cdef Moments moments
        if self.sample.class_count and (stops or self._is_pure(at.node)):
            return 0
        self.splitter.enter(at.rows, self.builder.entries + node.first_entry, node.entry_count)
        if not self.sample.class_count:
            moments = self.splitter.moments()
            self.spreads[at.node] = spread_of(at.weight, sum_of_squares(&moments))
            if stops or sum_of_squares(&moments) / at.weight < self.min_variance:
                return 0
        if self._evaluate_features():
            self.splitter.apply_split()
            if self.is_random or self._has_two_heavy_branches():
                self._add_children(at)
        return 0

    cdef bint _is_pure(self, Py_ssize_t node) noexcept nogil:
        cdef const Node* leaf = &self.builder.nodes[node]
        cdef const ClassWeight* entries = self.builder.entries + leaf.first_entry
        cdef double total = 0, largest = 0
        cdef Py_ssize_t entry
        for entry in range(leaf.entry_count):
            total += entries[entry].weight
            largest = max(largest, entries[entry].weight)
        return about_equal(largest, total)

    cdef bint _evaluate_features(self) except -1 nogil:
        """RandomTree draws until it has enough and one of them gains. REPTree rates them all."""
        cdef int32_t turn
        for turn in range(self.draws):
            self.features[turn] = self._draw(turn)
        self.splitter.evaluate(self.features, self.draws)
        turn = <int32_t>self.draws
        while not self.splitter.has_gain():
            if turn == self.sample.width - 1:
                return False
            self.features[0] = self._draw(turn)
            self.splitter.evaluate(self.features, 1)
            turn += 1
        return True

    cdef Feature _draw(self, int32_t turn) noexcept nogil:
        """RandomTree moves what it draws to the end of a list that it never puts back in order."""
        cdef int32_t* attribute_order = self.attribute_order
        if not self.is_random:
            return Feature(attribute=attribute_order[turn], precedence=turn)
        cdef int32_t last = <int32_t>self.sample.width - 2 - turn
        cdef int32_t place = next_below(&self.generator, last + 1), drawn = attribute_order[place]
        attribute_order[place], attribute_order[last] = attribute_order[last], drawn
        return Feature(attribute=drawn, precedence=turn if self.ties_by_draw else drawn)

    cdef bint _has_two_heavy_branches(self) noexcept nogil:
        cdef Py_ssize_t heavy = 0, branch
        for branch in range(self.splitter.best.branch_count):
            heavy += self.splitter.best.branches[branch].weight >= self.min_weight
        return heavy >= 2

    cdef int _add_children(self, StackRecord at) except -1 nogil:
        cdef const Split* split = &self.splitter.best
        cdef const Branch* branch
        cdef Py_ssize_t attribute = split.feature.attribute, first, child, number
        self.tree_totals[attribute].gain += split.gain
        self.tree_totals[attribute].splits += 1
        first = self.builder.split(at.node, split.kind, attribute, split.threshold)
        self.builder.nodes[at.node].neighbours = split.neighbours
        if not self.sample.class_count:
            reserve(&self.spreads, &self.spread_capacity, self.builder.node_count, sizeof(Spread))
        for number in range(split.branch_count - 1, -1, -1):
            branch, child = &split.branches[number], first + number
            self.builder.nodes[child].share = branch.share
            # Rows without weight give no probabilities. REPTree decides that when it prunes.
            if branch.rows.count == 0 or (
                self.is_random and self.sample.class_count and branch.weight == 0
            ):
                self.builder.nodes[child].kind = EMPTY
                if not self.sample.class_count:
                    self.spreads[child] = spread_of(0, 0)
                continue
            if self.sample.class_count:
                self.builder.set_weights(
                    child, split.labels, split.table + number * split.label_count, split.label_count
                )
            else:
                self._set_mean(child, split.table[number])
            self._push(
                StackRecord(node=child, depth=at.depth + 1, rows=branch.rows, weight=branch.weight)
            )
        return 0

    cdef int _set_mean(self, Py_ssize_t node, double mean) except -1 nogil:
        mean += self.sample.origin
        return self.builder.set_weights(node, NULL, &mean, 1)

    cdef int _push(self, StackRecord at) except -1 nogil:
        reserve(&self.pending, &self.pending_capacity, self.pending_count + 1, sizeof(StackRecord))
        self.pending[self.pending_count] = at
        self.pending_count += 1
        return 0
