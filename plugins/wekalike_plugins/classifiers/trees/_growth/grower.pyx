"""Grows a tree depth first: when to stop, which attributes to rate, what each node keeps."""

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free

from wekalike.java.random cimport Random
from wekalike.native.random cimport next_below
from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._growth.scores cimport (
    Moments,
    add_target,
    no_moments,
    scatter,
    sum_of,
)
from wekalike_plugins.classifiers.trees._growth.splitter cimport Branch, Candidate, Split
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve
from wekalike_plugins.classifiers.trees._tree.builder cimport ClassWeight, Node
from wekalike_plugins.classifiers.trees._tree.nodes cimport EMPTY

import numpy as np

from wekalike_plugins.classifiers.trees._growth.counting import CountingSplitter, countable_weight


cdef Splitter _splitter_for(Sample sample, bint is_random):
    weight = countable_weight(sample)
    if weight:
        return CountingSplitter(sample, weight)
    from wekalike_plugins.classifiers.trees._growth import ordered

    if is_random:
        return ordered.ResortingSplitter(sample)
    return ordered.PresortedSplitter(sample)


@cython.final
cdef class Grower:
    """Grows RandomTree's tree if it is given a generator, and else REPTree's.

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
        Random random=None,
        Py_ssize_t draws=0,
        bint ties_by_draw=False,
    ):
        cdef Sample sample = Sample(data)
        cdef Py_ssize_t feature
        self.sample = sample
        self.min_weight = min_weight
        self.max_depth = max_depth
        self.draws = draws
        self.ties_by_draw = ties_by_draw
        self.is_random = random is not None
        if self.is_random:
            self.generator = random.generator
        self.builder = TreeBuilder()
        self.workspace = Workspace()
        self.gains = <double*>self.workspace.take_zeros(sample.width, sizeof(double))
        self.split_counts = <int32_t*>self.workspace.take_zeros(sample.width, sizeof(int32_t))
        self.features = <int32_t*>self.workspace.take(sample.width, sizeof(int32_t))
        for feature in range(sample.width - 1):
            self.features[feature] = <int32_t>(feature + (feature >= sample.class_index))
        self.splitter = _splitter_for(sample, self.is_random)
        with nogil:
            self._plant(variance_share)
            while self.waiting_count:
                self.waiting_count -= 1
                self._grow(self.waiting[self.waiting_count])
        self.splitter = None

    def __dealloc__(self):
        free(self.waiting)
        free(self.spreads)

    def split_totals(self):
        """A row for each attribute that was split on: its position, summed gain and splits."""
        cdef Py_ssize_t used = 0, attribute
        for attribute in range(self.sample.width):
            used += self.split_counts[attribute] > 0
        result = np.empty((used, 3))
        cdef double[:, ::1] totals = result
        used = 0
        for attribute in range(self.sample.width):
            if self.split_counts[attribute]:
                totals[used, 0] = attribute
                totals[used, 1] = self.gains[attribute]
                totals[used, 2] = self.split_counts[attribute]
                used += 1
        return result

    def node_spreads(self):
        """For a numeric class, a row for each node of the finished tree: weight and variance."""
        spreads = np.asarray(<double[:self.builder.node_count, :2]><double*>self.spreads)
        return spreads[self.builder.origins()]

    cdef int _plant(self, double variance_share) except -1 nogil:
        cdef Py_ssize_t classes = self.sample.class_count, place
        cdef double* weights = <double*>self.workspace.take_zeros(classes + 1, sizeof(double))
        cdef Moments moments = no_moments()
        cdef Waiting root = Waiting(
            node=0, depth=0, rows=Stretch(start=0, count=self.sample.size), weight=0
        )
        for place in range(self.sample.size):
            add_target(&moments, self.sample.targets[place], self.sample.weights[place])
            if classes:
                weights[<Py_ssize_t>self.sample.targets[place]] += self.sample.weights[place]
        root.weight = sum_of(weights, classes) if classes and self.is_random else moments.weight
        if not classes:
            weights[0] = moments.total / moments.weight
            self.min_variance = variance_share * (scatter(&moments) / moments.weight)
            reserve(&self.spreads, &self.spread_capacity, 1, sizeof(Spread))
        self.builder.weigh(0, NULL, weights, max(classes, 1))
        return self._wait(root)

    cdef int _grow(self, Waiting at) except -1 nogil:
        cdef const Node* node = &self.builder.nodes[at.node]
        cdef bint stops = at.weight < 2 * self.min_weight or 0 <= self.max_depth <= at.depth
        cdef Moments moments
        if self.sample.class_count and (stops or self._is_pure(at.node)):
            return 0
        self.splitter.enter(at.rows, self.builder.entries + node.first_entry, node.entry_count)
        if not self.sample.class_count:
            moments = self.splitter.moments()
            self.spreads[at.node] = spread_of(at.weight, scatter(&moments))
            if stops or scatter(&moments) / at.weight < self.min_variance:
                return 0
        if self._rate_attributes():
            self.splitter.divide()
            if self.is_random or self._has_two_heavy_branches():
                self._branch_out(at)
        return 0

    cdef bint _is_pure(self, Py_ssize_t node) noexcept nogil:
        cdef const ClassWeight* entries = self.builder.entries + self.builder.nodes[node].first_entry
        cdef double total = 0, largest = 0
        cdef Py_ssize_t entry
        for entry in range(self.builder.nodes[node].entry_count):
            total += entries[entry].weight
            largest = max(largest, entries[entry].weight)
        return about_equal(largest, total)

    cdef bint _rate_attributes(self) except -1 nogil:
        """RandomTree draws until it has enough and one of them gains. REPTree rates them all."""
        cdef int32_t count = <int32_t>self.sample.width - 1, remaining = count, drawn, turn
        cdef int32_t* features = self.features
        cdef bint gains = False
        if not self.is_random:
            for turn in range(count):
                gains = self.splitter.rate(Candidate(attribute=features[turn], precedence=turn))
            return gains
        for turn in range(count):
            if turn >= self.draws and gains:
                break
            drawn = next_below(&self.generator, remaining)
            remaining -= 1
            features[drawn], features[remaining] = features[remaining], features[drawn]
            drawn = features[remaining]
            gains = self.splitter.rate(
                Candidate(attribute=drawn, precedence=turn if self.ties_by_draw else drawn)
            )
        return gains

    cdef bint _has_two_heavy_branches(self) noexcept nogil:
        cdef Py_ssize_t heavy = 0, branch
        for branch in range(self.splitter.best.branch_count):
            heavy += self.splitter.best.branches[branch].weight >= self.min_weight
        return heavy >= 2

    cdef int _branch_out(self, Waiting at) except -1 nogil:
        cdef const Split* split = &self.splitter.best
        cdef const Branch* branch
        cdef Py_ssize_t attribute = split.candidate.attribute, first, child, number
        self.gains[attribute] += split.gain
        self.split_counts[attribute] += 1
        first = self.builder.split(at.node, split.kind, attribute, split.threshold)
        if not self.sample.class_count:
            reserve(&self.spreads, &self.spread_capacity, self.builder.node_count, sizeof(Spread))
        for number in range(split.branch_count - 1, -1, -1):
            branch, child = &split.branches[number], first + number
            self.builder.nodes[child].share = branch.share
            if branch.rows.count == 0:
                self.builder.nodes[child].kind = EMPTY
                if not self.sample.class_count:
                    self.spreads[child] = spread_of(0, 0)
                continue
            self.builder.weigh(
                child, split.labels, split.table + number * split.label_count, split.label_count
            )
            self._wait(
                Waiting(node=child, depth=at.depth + 1, rows=branch.rows, weight=branch.weight)
            )
        return 0

    cdef int _wait(self, Waiting at) except -1 nogil:
        reserve(&self.waiting, &self.waiting_capacity, self.waiting_count + 1, sizeof(Waiting))
        self.waiting[self.waiting_count] = at
        self.waiting_count += 1
        return 0
