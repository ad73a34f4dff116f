"""What rules do to rows. Rows are positions in the training set, and sums follow their order."""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memset

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.classifiers.rules._ripper.description_length cimport RuleStats
from wekalike_plugins.classifiers.rules._ripper.ranges cimport (
    RankRange,
    holds,
    keep_covered,
    range_of,
)
from wekalike_plugins.common.c45.training_set cimport Case, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column

import numpy as np


cdef struct ClassSums:  # Each is summed apart, as in WEKA, since they round apart.
    double total
    double positive  # of the class being learnt
    double negative


cdef inline void _add(ClassSums* sums, const Case* case, int32_t positive) noexcept nogil:
    sums.total += case.weight
    sums.positive += case.weight * (case.label == positive)
    sums.negative += case.weight * (case.label != positive)


@cython.final
cdef class MatchedRule:
    """A rule's conditions, with all the rows of the training set that meet them."""

    cdef readonly tuple bounds  # the conditions
    cdef bytes _rows  # their positions, as 32-bit numbers


@cython.final
cdef class Coverage(Workspace):
    """Applies rules for one class. A whole list of them takes a single pass over the rows."""

    cdef TrainingSet training
    cdef readonly int32_t positive  # the class being learnt
    cdef int32_t* scratch  # room for a list of positions
    cdef int32_t* first_rules  # by position: the first rule that covers it, from 1; or 0

    def __init__(self, TrainingSet training, int32_t positive):
        self.training = training
        self.positive = positive
        self.scratch = <int32_t*>self.allocate(training.row_count, sizeof(int32_t))
        self.first_rules = <int32_t*>self.allocate(training.row_count, sizeof(int32_t))

    def match(self, tuple bounds):
        cdef MatchedRule rule = MatchedRule.__new__(MatchedRule)
        cdef Py_ssize_t position, count = self.training.row_count
        cdef int32_t* rows = self.scratch
        for position in range(count):
            rows[position] = <int32_t>position
        for bound in bounds:
            count = keep_covered(self.training, range_of(bound), rows, count)
        rule.bounds = bounds
        rule._rows = (<char*>rows)[: count * sizeof(int32_t)]
        return rule

    def count(self, list rules, const Py_ssize_t[::1] rows):
        """The counts of each rule, on the rows that it is the first to cover."""
        cdef Workspace owner = Workspace()
        cdef ClassSums* sums = <ClassSums*>owner.allocate(len(rules), sizeof(ClassSums))
        cdef ClassSums left = ClassSums(0, 0, 0)
        cdef const Case* cases = self.training.cases
        cdef Py_ssize_t place, row, number
        cdef RuleStats counts
        memset(sums, 0, len(rules) * sizeof(ClassSums))
        self._find_first_rules(rules)
        with nogil:
            for place in range(rows.shape[0]):
                row = rows[place]
                if self.first_rules[row]:
                    _add(&sums[self.first_rules[row] - 1], &cases[row], self.positive)
                else:
                    _add(&left, &cases[row], self.positive)
        result = []
        for number in range(len(rules)):
            counts = RuleStats.__new__(RuleStats)
            counts.size = len((<MatchedRule?>rules[number]).bounds)
            counts.covered = sums[number].total
            counts.true_positive = sums[number].positive
            counts.false_positive = sums[number].negative
            counts.uncovered, counts.false_negative = left.total, left.positive
            result.append(counts)
        return result

    def covered(self, list rules, rows):
        return self._select(rules, rows, True)

    def left(self, list rules, rows):
        return self._select(rules, rows, False)

    def pruned(self, tuple bounds, const Py_ssize_t[::1] rows, bint by_accuracy):
        """The start of the rule that is worth most on the rows; the shortest on ties."""
        cdef const Case* cases = self.training.cases
        cdef int32_t* left = self.scratch
        cdef Py_ssize_t count = rows.shape[0], kept, place, index, best_length = 0
        cdef ClassSums everything = ClassSums(0, 0, 0), inside, outside = everything
        cdef const Column* column
        cdef RankRange condition
        for place in range(count):
            left[place] = <int32_t>rows[place]
            _add(&everything, &cases[rows[place]], self.positive)
        if not clearly_greater(everything.total, 0):
            return bounds
        cdef double worth, best_worth = (everything.positive + 1) / (everything.total + 2)
        for index in range(len(bounds)):
            condition = range_of(bounds[index])
            column = &self.training.columns[condition.attribute]
            inside, kept = ClassSums(0, 0, 0), 0
            for place in range(count):
                if holds(column, condition, self.training.table_rows[left[place]]):
                    _add(&inside, &cases[left[place]], self.positive)
                    left[kept] = left[place]
                    kept += 1
                else:
                    _add(&outside, &cases[left[place]], self.positive)
            count = kept
            if by_accuracy:
                worth = (inside.positive + outside.negative) / everything.total
            else:
                worth = (inside.positive + 1) / (inside.total + 2)
            if worth > best_worth:
                best_length, best_worth = index + 1, worth
        return bounds[:best_length]

    cdef _select(self, list rules, const Py_ssize_t[::1] rows, bint are_covered):
        result = np.empty(rows.shape[0], dtype=np.intp)
        cdef Py_ssize_t[::1] selected = result
        cdef Py_ssize_t place, count = 0
        cdef const int32_t* first_rules = self.first_rules
        self._find_first_rules(rules)
        for place in range(rows.shape[0]):
            selected[count] = rows[place]
            count += (first_rules[rows[place]] != 0) == are_covered
        return result[:count]

    cdef int _find_first_rules(self, list rules) except -1:
        cdef Py_ssize_t number, place
        cdef const int32_t* rows
        cdef MatchedRule rule
        memset(self.first_rules, 0, self.training.row_count * sizeof(int32_t))
        for number in reversed(range(len(rules))):
            rule = rules[number]
            rows = <const int32_t*><const char*>rule._rows
            for place in range(len(rule._rows) // sizeof(int32_t)):
                self.first_rules[rows[place]] = <int32_t>number + 1
        return 0
