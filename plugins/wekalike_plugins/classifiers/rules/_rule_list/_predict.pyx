"""Matches rows against a list of rules."""

cimport cython
from libc.math cimport isnan
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.common.tree.cells cimport Cells
from wekalike_plugins.common.tree.argmax cimport tolerant_argmax
from wekalike_plugins.common.tree.nodes cimport branch_of

import numpy as np


@cython.final
cdef class RuleMatcher:
    cdef const uint8_t[::1] kinds  # These arrays are those of `RuleList`.
    cdef const int32_t[::1] condition_starts, attributes, branches, entry_starts, entry_classes
    cdef const double[::1] thresholds, shares, entry_probabilities
    cdef Cells cells
    cdef Py_ssize_t row_count, class_count

    def __init__(self, rules, data):
        self.condition_starts = rules.condition_starts
        self.kinds = rules.kinds
        self.attributes = rules.attributes
        self.thresholds = rules.thresholds
        self.branches = rules.branches
        self.shares = rules.shares
        self.entry_starts = rules.entry_starts
        self.entry_classes = rules.entry_classes
        self.entry_probabilities = rules.entry_probabilities
        self.cells = Cells(data)
        self.row_count = len(data)
        self.class_count = data.header.outputs

    def distribution(self):
        result = np.zeros((self.row_count, self.class_count))
        cdef double[:, ::1] sums = result
        cdef Py_ssize_t row
        with nogil:
            for row in range(self.row_count):
                self._add_distribution(row, &sums[row, 0])
        return result

    def predict(self):
        result = np.empty(self.row_count)
        cdef double[::1] labels = result, sums = np.empty(self.class_count)
        cdef Py_ssize_t row
        with nogil:
            for row in range(self.row_count):
                memset(&sums[0], 0, self.class_count * sizeof(double))
                self._add_distribution(row, &sums[0])
                labels[row] = tolerant_argmax(&sums[0], self.class_count)
        return result

    cdef void _add_distribution(self, Py_ssize_t row, double* sums) noexcept nogil:
        """WEKA multiplies a rule's shares in both directions, for two uses; they round apart."""
        cdef Py_ssize_t rule, first, end, condition, entry
        cdef double left = 1, forwards, backwards
        for rule in range(self.condition_starts.shape[0] - 1):
            first, end = self.condition_starts[rule], self.condition_starts[rule + 1]
            forwards = backwards = 1
            for condition in range(first, end):
                forwards *= self._cover(row, condition)
                if forwards == 0:
                    break
            if forwards == 0:
                continue
            for condition in reversed(range(first, end)):
                backwards *= self._cover(row, condition)
            if not clearly_greater(backwards, 0):
                continue
            for entry in range(self.entry_starts[rule], self.entry_starts[rule + 1]):
                sums[self.entry_classes[entry]] += left * (
                    forwards * self.entry_probabilities[entry]
                )
            left *= 1 - backwards
            if not clearly_greater(left, 0):
                return

    cdef inline double _cover(self, Py_ssize_t row, Py_ssize_t condition) noexcept nogil:
        cdef double value = self.cells.at(row, self.attributes[condition])
        if isnan(value):
            return self.shares[condition]
        cdef Py_ssize_t branch = branch_of(self.kinds[condition], self.thresholds[condition], value)
        return branch == self.branches[condition]
