"""Sends rows down a tree."""

cimport cython
from libc.math cimport NAN, isnan
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport reserve
from wekalike_plugins.common.tree.argmax cimport tolerant_argmax
from wekalike_plugins.common.tree.cells cimport Cells
from wekalike_plugins.common.tree.nodes cimport EMPTY, LEAF, branch_count, branch_of, is_split

import numpy as np

cdef enum:
    BLOCK = 128  # rows that descend together


cdef struct MissingTest:  # a test that the row misses, and the branch being visited
    Py_ssize_t node
    Py_ssize_t branch
    double path_weight


@cython.final
cdef class Predictor:
    """One tree over one data set, whose header the tree has been built or validated for."""

    cdef const uint8_t[::1] kinds
    cdef const int32_t[::1] attributes, first_children, entry_starts, entry_classes
    cdef const double[::1] thresholds, shares, entry_weights

    cdef Cells cells
    cdef Py_ssize_t* roots
    cdef Py_ssize_t root, root_capacity

    cdef Py_ssize_t outputs
    cdef bint has_classes, shares_descend, empty_abstains
    cdef double smoothing
    cdef const double[::1] totals

    cdef MissingTest* missing_tests
    cdef double* sums  # a distribution per test, after one for the result
    cdef Py_ssize_t missing_capacity, sum_capacity

    def __init__(self, tree, data, rule):
        self.kinds = tree.kinds
        self.attributes = tree.attributes
        self.thresholds = tree.thresholds
        self.first_children = tree.first_children
        self.shares = tree.shares
        self.entry_starts = tree.entry_starts
        self.entry_classes = tree.entry_classes
        self.entry_weights = tree.entry_weights
        self.cells = Cells(data)
        target = data.header.class_attribute
        self.has_classes = target.is_nominal
        self.outputs = len(target.labels) if self.has_classes else 1
        self.smoothing, self.shares_descend, self.empty_abstains, self.totals = rule

    def __dealloc__(self):
        free(self.roots)
        free(self.missing_tests)
        free(self.sums)

    def reached(self):
        nodes = np.empty(self.cells.rows.shape[0], dtype=np.intp)
        cdef Py_ssize_t[::1] stops = nodes
        cdef Py_ssize_t start = 0
        with nogil:
            while start < stops.shape[0]:
                start += self._descend_block(start, &stops[start])
        return nodes

    def add_distribution(self, double[:, ::1] totals, roots=(0,)):
        """If the arrays hold tree after tree, those with these roots are added in turn."""
        if totals.shape[0] != self.cells.rows.shape[0] or totals.shape[1] != self.outputs:
            raise ValueError("the totals do not fit the data")
        cdef Py_ssize_t count = len(roots), number
        reserve(&self.roots, &self.root_capacity, count, sizeof(Py_ssize_t))
        for number in range(count):
            self.roots[number] = roots[number]
        with nogil:
            for number in range(count):
                self.root = self.roots[number]
                self._add_tree(&totals[0, 0])

    def labels(self):
        chosen = np.empty(self.cells.rows.shape[0])
        cdef double[::1] labels = chosen
        cdef Py_ssize_t[BLOCK] stops
        cdef Py_ssize_t start = 0, count, place
        with nogil:
            while start < labels.shape[0]:
                count = self._descend_block(start, stops)
                for place in range(count):
                    self._distribute(start + place, stops[place])
                    labels[start + place] = tolerant_argmax(self.sums, self.outputs)
                start += count
        return chosen

    cdef int _add_tree(self, double* totals) except -1 nogil:
        cdef Py_ssize_t[BLOCK] stops
        cdef Py_ssize_t start = 0, count, place, output
        while start < self.cells.rows.shape[0]:
            count = self._descend_block(start, stops)
            for place in range(count):
                if self.kinds[stops[place]] == LEAF:
                    self._add_answer(stops[place], 1, totals)
                else:
                    self._distribute(start + place, stops[place])
                    for output in range(self.outputs):
                        totals[output] += self.sums[output]
                totals += self.outputs
            start += count
        return 0

    cdef Py_ssize_t _descend_block(self, Py_ssize_t start, Py_ssize_t* stops) noexcept nogil:
        """Find where the next rows stop, and return how many they are.

        All take one step before any takes the next. Their loads then overlap, and no jump
        depends on the outcome of a test.
        """
        cdef Py_ssize_t count = min(<Py_ssize_t>BLOCK, self.cells.rows.shape[0] - start)
        cdef Py_ssize_t place, turn, node, parent, still_moving, moving_count = count
        cdef const double* row_cells[BLOCK]
        cdef Py_ssize_t[BLOCK] moving
        cdef const uint8_t* kinds = &self.kinds[0]
        cdef const int32_t* attributes = &self.attributes[0]
        cdef const int32_t* first_children = &self.first_children[0]
        cdef const double* thresholds = &self.thresholds[0]
        cdef const Py_ssize_t* columns = &self.cells.columns[0]
        cdef double value
        if self.cells.is_sparse or not is_split(kinds[self.root]):
            for place in range(count):
                stops[place] = self._descend(start + place, self.root, &parent)
            return count
        for place in range(count):
            row_cells[place] = &self.cells.dense[self.cells.rows[start + place], 0]
            moving[place] = place
            stops[place] = self.root
        while moving_count:
            still_moving = 0
            for turn in range(moving_count):
                place = moving[turn]
                node = stops[place]
                value = row_cells[place][columns[attributes[node]]]
                if isnan(value):
                    continue
                node = first_children[node] + branch_of(kinds[node], thresholds[node], value)
                stops[place] = node
                moving[still_moving] = place
                still_moving += is_split(kinds[node])
            moving_count = still_moving
        return count

    cdef Py_ssize_t _descend(
        self, Py_ssize_t row, Py_ssize_t node, Py_ssize_t* parent
    ) noexcept nogil:
        """Where one row stops. `parent` gets the last test passed, if there is one."""
        cdef double value
        while is_split(self.kinds[node]):
            value = self.cells.at(row, self.attributes[node])
            if isnan(value):
                break
            parent[0] = node
            node = self.first_children[node] + branch_of(
                self.kinds[node], self.thresholds[node], value
            )
        return node

    cdef int _distribute(self, Py_ssize_t row, Py_ssize_t node) except -1 nogil:
        """Leave the row's whole distribution at the start of `sums`, going on from `node`.

        Each test sums its own branches before it adds to the test above, which fixes the rounding.
        """
        cdef Py_ssize_t depth = 0, parent = self.root, output
        cdef double path_weight = 1, factor
        cdef double* target
        cdef MissingTest* test
        if self.kinds[node] == EMPTY:
            node = self.root  # The way down tells the parent.
        self._clear_sum(0)
        while True:
            node = self._descend(row, node, &parent)
            if is_split(self.kinds[node]):
                reserve(&self.missing_tests, &self.missing_capacity, depth + 1, sizeof(MissingTest))
                self.missing_tests[depth] = MissingTest(
                    node=node, branch=-1, path_weight=path_weight
                )
                depth += 1
                self._clear_sum(depth)
            else:
                target = self.sums + depth * self.outputs
                factor = path_weight if self.shares_descend else self._share_at(depth)
                if self.kinds[node] == LEAF:
                    self._add_answer(node, factor, target)
                elif not self.empty_abstains:
                    self._add_answer(parent, factor, target)
                elif not self.has_classes:
                    target[0] = NAN
            while depth and not self._advance(&self.missing_tests[depth - 1]):
                depth -= 1
                target = self.sums + depth * self.outputs
                factor = 1 if self.shares_descend else self._share_at(depth)
                for output in range(self.outputs):
                    target[output] += factor * target[self.outputs + output]
            if depth == 0:
                return 0
            test = &self.missing_tests[depth - 1]
            parent = test.node
            node = self.first_children[parent] + test.branch
            path_weight = test.path_weight * self.shares[node]

    cdef inline int _clear_sum(self, Py_ssize_t depth) except -1 nogil:
        reserve(&self.sums, &self.sum_capacity, (depth + 1) * self.outputs, sizeof(double))
        memset(self.sums + depth * self.outputs, 0, self.outputs * sizeof(double))
        return 0

    cdef inline double _share_at(self, Py_ssize_t depth) noexcept nogil:
        """The share of the branch that the innermost of `depth` missing tests is visiting."""
        if depth == 0:
            return 1
        cdef const MissingTest* test = &self.missing_tests[depth - 1]
        return self.shares[self.first_children[test.node] + test.branch]

    cdef inline bint _advance(self, MissingTest* test) noexcept nogil:
        """Move to the next branch that is to be visited; false if there is none."""
        cdef Py_ssize_t count = branch_count(self.kinds[test.node], self.thresholds[test.node])
        cdef const uint8_t* children = &self.kinds[self.first_children[test.node]]
        test.branch += 1
        while test.branch < count and children[test.branch] == EMPTY and not self.empty_abstains:
            test.branch += 1
        return test.branch < count

    cdef inline void _add_answer(
        self, Py_ssize_t node, double factor, double* target
    ) noexcept nogil:
        cdef Py_ssize_t first = self.entry_starts[node], end = self.entry_starts[node + 1], entry
        cdef double weight, total = self._total_of(node) if self.has_classes else 1
        cdef Py_ssize_t label
        if total == 0:
            return
        if self.has_classes and self.smoothing != 0:
            for label in range(self.outputs):
                weight = self._weight_of(label, &first, end) + self.smoothing
                target[label] += factor * (weight / total)
            return
        for entry in range(first, end):
            target[self.entry_classes[entry]] += factor * (self.entry_weights[entry] / total)

    cdef inline double _total_of(self, Py_ssize_t node) noexcept nogil:
        cdef Py_ssize_t first = self.entry_starts[node], end = self.entry_starts[node + 1], index
        cdef double total = 0
        if self.totals is not None:
            return self.totals[node] + self.smoothing * self.outputs
        if self.smoothing == 0:
            for index in range(first, end):
                total += self.entry_weights[index]
        else:
            for index in range(self.outputs):
                total += self._weight_of(index, &first, end) + self.smoothing
        return total

    cdef inline double _weight_of(
        self, Py_ssize_t label, Py_ssize_t* entry, Py_ssize_t end
    ) noexcept nogil:
        """The weight of the next class in turn; `entry` moves past it if it is listed."""
        if entry[0] == end or self.entry_classes[entry[0]] != label:
            return 0
        entry[0] += 1
        return self.entry_weights[entry[0] - 1]
