"""Adds to a rule, one by one, the conditions of the greatest FOIL gain."""

cimport cython
from libc.math cimport M_LN2
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.log cimport java_log
from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport clearly_less
from wekalike_plugins.classifiers.rules._ripper.mostly_constant cimport MostlyConstantColumns
from wekalike_plugins.classifiers.rules._ripper.ranges cimport RankRange, keep_covered, range_of
from wekalike_plugins.classifiers.rules._ripper.weights cimport CoveredWeight, add_weights
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.training_set cimport TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, gather_ranks, rank_at, value_of
from wekalike_plugins.common.ranks.sorting cimport sort_by_rank

from wekalike_plugins.classifiers.rules._ripper.bounds import RankCondition

cdef enum:
    BINS_PER_ROW = 6  # With more ranks than this, sorting beats a histogram.


cdef struct CandidateCondition:
    RankRange condition
    bint is_lower  # It reads `>= value`.
    int32_t source  # in WEKA's order, the row whose value the condition shows
    double gain  # FOIL's information gain
    CoveredWeight weights  # of the rows that it covers


cdef inline double _precision(CoveredWeight weights) noexcept nogil:
    return (weights.positive + 1) / (weights.total + 1)


@cython.final
cdef class RuleGrower(Workspace):
    """With whole weights the order of rows is free, and histograms replace WEKA's sort."""

    cdef TrainingSet training
    cdef double min_weight  # of its own class, that a rule must cover
    cdef int positive  # the class being learnt
    cdef bint order_is_free, in_weka_order  # for all rules, and for the one in hand
    cdef RowSorter sorter
    cdef MostlyConstantColumns mostly_constant
    cdef bint has_constant_bins  # `mostly_constant` holds the histograms of the covered rows.
    cdef Py_ssize_t work_done  # since the last look for Ctrl-C
    cdef bint* is_used  # by attribute; only nominal ones get used up

    # The rows that the rule covers so far. `order` lists their places as last sorted.
    cdef Py_ssize_t count
    cdef int32_t* positions  # in the training set
    cdef int32_t* table_rows
    cdef CoveredWeight* by_row
    cdef int32_t* order
    cdef double precision, precision_bits  # the rule's, and its logarithm to base 2

    # One attribute's known values in order of rank: single rows, or the bins that are in use.
    cdef uint32_t* ranks
    cdef CoveredWeight* by_rank  # the weights that go with `ranks`
    cdef CoveredWeight* bins  # by rank
    cdef uint32_t* spare_ranks
    cdef int32_t* spare_places  # These two are room for sorting.
    cdef int32_t* best_order  # `order` as it was when `best` was found
    cdef CandidateCondition best

    def __init__(self, TrainingSet training, double min_weight):
        cdef Py_ssize_t rows = training.row_count, attribute, bins = 0
        self.training = training
        self.min_weight = min_weight
        # Rows of no weight still offer their values, and would leave no trace in a histogram.
        self.order_is_free = training.has_whole_weights and not training.has_zero_weights
        self.sorter = RowSorter(training, rows)
        if self.order_is_free:
            self.mostly_constant = MostlyConstantColumns(training)
        for attribute in range(training.width):
            bins = max(bins, training.columns[attribute].size + 1)
        self.is_used = <bint*>self.allocate(training.width, sizeof(bint))
        self.positions = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.table_rows = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.by_row = <CoveredWeight*>self.allocate(rows, sizeof(CoveredWeight))
        self.order = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.ranks = <uint32_t*>self.allocate(rows, sizeof(uint32_t))
        self.by_rank = <CoveredWeight*>self.allocate(rows, sizeof(CoveredWeight))
        self.bins = <CoveredWeight*>self.allocate(bins, sizeof(CoveredWeight))
        self.spare_ranks = <uint32_t*>self.allocate(rows, sizeof(uint32_t))
        self.spare_places = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.best_order = <int32_t*>self.allocate(rows, sizeof(int32_t))

    def grow(self, rows, int positive):
        self.positive = positive
        return self._grown((), rows, False)

    def revise(self, rule, rows, int positive):
        """The rule with more conditions. WEKA does this after it has grown one on the same rows."""
        self.positive = positive
        return self._grown(rule, rows, True)

    def order_after_growing(self, rows, int positive):
        """The rows in the order that they have in WEKA after `grow`, if that can ever show."""
        if self.order_is_free and not self._signs_can_show(range(self.training.width)):
            return rows
        self.positive = positive
        self._start((), rows)
        return self.sorter.reordered(rows) if self._can_improve() else rows

    cdef bint _signs_can_show(self, attributes) except -1:
        return any([self.training.may_have_negative_zero(attribute) for attribute in attributes])

    cdef tuple _grown(self, tuple rule, rows, bint sorts_first):
        if self.order_is_free:
            self.in_weka_order = False
            grown = self._extended(rule, rows)
            # WEKA takes the sign of a zero from the row that sorts first.
            zeros = [bound.attribute for bound in grown[len(rule) :] if bound.value == 0]
            if not self._signs_can_show(zeros):
                return grown
        self.in_weka_order = True
        return self._extended(rule, self.sorter.reordered(rows) if sorts_first else rows)

    cdef tuple _extended(self, tuple rule, rows):
        cdef bint found
        self._start(rule, rows)
        while self._can_improve():
            with nogil:
                found = self._find_best()
            if not found:
                break
            rule += (self._bound(),)
            self._keep_covered()
        return rule

    cdef int _start(self, tuple rule, const Py_ssize_t[::1] rows) except -1:
        cdef Py_ssize_t place
        cdef CoveredWeight weights = CoveredWeight(total=0, positive=0)
        self.count = rows.shape[0]
        for place in range(self.count):
            self.positions[place] = <int32_t>rows[place]
        memset(self.is_used, 0, self.training.width * sizeof(bint))
        for bound in rule:
            self.count = keep_covered(self.training, range_of(bound), self.positions, self.count)
            self._use_up(bound.attribute)
        self._gather()
        for place in range(self.count):
            add_weights(&weights, self.by_row[place])
        self.precision = _precision(weights)
        return 0

    cdef bint _can_improve(self) noexcept:
        return self.count and clearly_less(self.precision, 1)

    cdef void _use_up(self, Py_ssize_t attribute) noexcept nogil:
        self.is_used[attribute] = self.training.columns[attribute].is_nominal

    cdef void _gather(self) noexcept nogil:
        cdef Py_ssize_t place, position
        cdef double weight
        for place in range(self.count):
            position = self.positions[place]
            weight = self.training.cases[position].weight
            self.table_rows[place] = self.training.table_rows[position]
            self.by_row[place].total = weight
            self.by_row[place].positive = weight * (
                self.training.cases[position].label == self.positive
            )
            self.order[place] = <int32_t>place

    cdef _bound(self):
        cdef RankRange condition = self.best.condition
        cdef const Column* column = &self.training.columns[condition.attribute]
        value = value_of(column, condition.low if self.best.is_lower else condition.high)
        if value == 0 and self.in_weka_order and not column.is_nominal:
            value = self.training.data.row(self.positions[self.best.source])[condition.attribute]
        return RankCondition(
            condition.attribute, condition.low, condition.high, self.best.is_lower, value
        )

    cdef void _keep_covered(self) noexcept nogil:
        cdef Py_ssize_t place
        if self.in_weka_order:
            for place in range(self.count):
                self.spare_places[place] = self.positions[self.best_order[place]]
            memcpy(self.positions, self.spare_places, self.count * sizeof(int32_t))
        self.count = keep_covered(self.training, self.best.condition, self.positions, self.count)
        self._gather()
        self._use_up(self.best.condition.attribute)
        self.precision = _precision(self.best.weights)

    cdef int _find_best(self) except -1 nogil:
        cdef Py_ssize_t attribute
        self.precision_bits = java_log(self.precision) / M_LN2
        self.best.gain = 0
        self.has_constant_bins = not self.in_weka_order and (
            self.mostly_constant.bin_count
            < BINS_PER_ROW * self.count * self.mostly_constant.column_count
        )
        if self.has_constant_bins:
            self.mostly_constant.fill(self.table_rows, self.by_row, self.count)
        for attribute in range(self.training.width):
            if attribute == self.training.class_index or self.is_used[attribute]:
                continue
            check_signals(&self.work_done, self.count)
            if self.training.columns[attribute].is_nominal:
                self._evaluate_labels(attribute)
            else:
                self._evaluate_numbers(attribute)
            if self.in_weka_order and self.best.gain and self.best.condition.attribute == attribute:
                memcpy(self.best_order, self.order, self.count * sizeof(int32_t))
        if clearly_less(self.best.weights.positive, self.min_weight):
            return False
        return self.best.gain > 0

    cdef inline void _evaluate(
        self, CoveredWeight weights, RankRange condition, bint is_lower, int32_t source
    ) noexcept nogil:
        cdef double gain, precision = _precision(weights)
        # ln x <= x - 1 rules out most candidates without a logarithm; the margin covers rounding.
        cdef double bound = weights.positive * (precision - self.precision + 1e-9)
        if bound < self.best.gain * self.precision * M_LN2:
            return
        gain = weights.positive * (java_log(precision) / M_LN2 - self.precision_bits)
        if gain > self.best.gain:
            self.best = CandidateCondition(
                condition=condition, is_lower=is_lower, source=source, gain=gain, weights=weights
            )

    cdef void _evaluate_labels(self, Py_ssize_t attribute) noexcept nogil:
        cdef const CoveredWeight* bins = self._histogram(attribute)
        cdef uint32_t label
        for label in range(self.training.columns[attribute].size):
            if bins[label].positive > 0:
                self._evaluate(bins[label], RankRange(attribute, label, label), False, 0)

    cdef void _evaluate_numbers(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.training.columns[attribute]
        cdef Py_ssize_t index = 0, length = self._list_by_rank(attribute)
        cdef CoveredWeight below = CoveredWeight(total=0, positive=0), above = below
        cdef uint32_t rank
        cdef int32_t source
        for index in range(length):
            add_weights(&above, self.by_rank[index])
        index = 0
        while index < length:
            rank, source = self.ranks[index], self.order[index]
            self._evaluate(above, RankRange(attribute, rank, column.size - 1), True, source)
            while index < length and self.ranks[index] == rank:
                add_weights(&below, self.by_rank[index])
                above.total -= self.by_rank[index].total
                above.positive -= self.by_rank[index].positive
                index += 1
            self._evaluate(below, RankRange(attribute, 0, rank), False, source)

    cdef bint _is_binned(self, Py_ssize_t attribute) noexcept nogil:
        return self.has_constant_bins and self.mostly_constant.bins_of[attribute] != NULL

    cdef const CoveredWeight* _histogram(self, Py_ssize_t attribute) noexcept nogil:
        cdef Column column = self.training.columns[attribute]
        cdef const int32_t* table_rows = self.table_rows
        cdef const int32_t* order = self.order
        cdef const CoveredWeight* by_row = self.by_row
        cdef CoveredWeight* bins = self.bins
        cdef Py_ssize_t index
        if self._is_binned(attribute):
            return self.mostly_constant.bins_of[attribute]
        memset(bins, 0, (column.size + 1) * sizeof(CoveredWeight))
        for index in range(self.count):
            add_weights(&bins[rank_at(&column, table_rows[order[index]])], by_row[order[index]])
        return bins

    cdef Py_ssize_t _list_by_rank(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.training.columns[attribute]
        cdef const CoveredWeight* bins
        cdef Py_ssize_t index, length = 0
        cdef uint32_t rank
        if self.in_weka_order:
            for index in range(self.count):
                self.ranks[index] = rank_at(column, self.table_rows[self.order[index]])
            self.sorter.sort_ranks(self.ranks, self.order, self.count)
        elif column.size > BINS_PER_ROW * self.count and not self._is_binned(attribute):
            for index in range(self.count):
                self.order[index] = <int32_t>index
            gather_ranks(column, self.table_rows, self.count, self.ranks)
            sort_by_rank(
                self.ranks, self.order, self.count, column.size, self.spare_ranks, self.spare_places
            )
        else:
            bins = self._histogram(attribute)
            for rank in range(column.size):
                self.ranks[length] = rank
                self.by_rank[length] = bins[rank]
                length += bins[rank].total > 0
            return length
        while length < self.count and self.ranks[length] < column.size:
            self.by_rank[length] = self.by_row[self.order[length]]
            length += 1
        return length
