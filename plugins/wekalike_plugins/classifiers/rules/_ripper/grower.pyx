"""Adds to a rule, one by one, the conditions of the greatest information gain."""

cimport cython
from libc.math cimport M_LN2
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.log cimport java_log
from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport clearly_less
from wekalike_plugins.classifiers.rules._ripper.lopsided cimport LopsidedColumns
from wekalike_plugins.classifiers.rules._ripper.ranges cimport Range, keep_covered, range_of
from wekalike_plugins.classifiers.rules._ripper.weights cimport Weights, add_weights
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.sample cimport Sample
from wekalike_plugins.common.ranks.columns cimport Column, gather_ranks, rank_at, value_of
from wekalike_plugins.common.ranks.sorting cimport sort_by_rank

from wekalike_plugins.classifiers.rules._ripper.bounds import Bound

cdef enum:
    BINS_PER_ROW = 6  # With more ranks than this, sorting beats a histogram.


cdef struct Candidate:
    Range condition
    bint is_lower
    int32_t source  # in WEKA's order, the row whose value the condition shows
    double gain
    Weights weights


cdef inline double _rate(Weights weights) noexcept nogil:
    return (weights.positive + 1) / (weights.total + 1)


@cython.final
cdef class Grower(Workspace):
    """With whole weights the order of rows is free, and histograms replace WEKA's sort."""

    cdef Sample sample
    cdef double least_weight
    cdef int positive
    cdef bint order_is_free, in_weka_order
    cdef RowSorter sorter
    cdef LopsidedColumns lopsided
    cdef bint has_lopsided_bins
    cdef Py_ssize_t work_done
    cdef bint* is_used  # by attribute; only nominal ones get used up

    # The rows that the rule covers so far. `order` lists their places as last sorted.
    cdef Py_ssize_t count
    cdef int32_t* positions
    cdef int32_t* table_rows
    cdef Weights* by_row
    cdef int32_t* order
    cdef double rate, rate_bits

    # One attribute's known values in order of rank: single rows, or the bins that are in use.
    cdef uint32_t* ranks
    cdef Weights* portions
    cdef Weights* bins
    cdef uint32_t* spare_ranks
    cdef int32_t* spare_places
    cdef int32_t* best_order
    cdef Candidate best

    def __init__(self, Sample sample, double least_weight):
        cdef Py_ssize_t rows = sample.row_count, attribute, bins = 0
        self.sample = sample
        self.least_weight = least_weight
        # Rows of no weight still offer their values, and would leave no trace in a histogram.
        self.order_is_free = sample.has_whole_weights and not sample.has_zero_weights
        self.sorter = RowSorter(sample, rows)
        if self.order_is_free:
            self.lopsided = LopsidedColumns(sample)
        for attribute in range(sample.width):
            bins = max(bins, sample.columns[attribute].size + 1)
        self.is_used = <bint*>self.allocate(sample.width, sizeof(bint))
        self.positions = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.table_rows = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.by_row = <Weights*>self.allocate(rows, sizeof(Weights))
        self.order = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.ranks = <uint32_t*>self.allocate(rows, sizeof(uint32_t))
        self.portions = <Weights*>self.allocate(rows, sizeof(Weights))
        self.bins = <Weights*>self.allocate(bins, sizeof(Weights))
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

    def as_growing_leaves(self, rows, int positive):
        """The rows in the order that they have in WEKA after `grow`, if that can ever show."""
        if self.order_is_free and not self._signs_can_show(range(self.sample.width)):
            return rows
        self.positive = positive
        self._start((), rows)
        return self.sorter.reordered(rows) if self._can_improve() else rows

    cdef bint _signs_can_show(self, attributes) except -1:
        return any([self.sample.may_have_negative_zero(attribute) for attribute in attributes])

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
        cdef Weights weights = Weights(total=0, positive=0)
        self.count = rows.shape[0]
        for place in range(self.count):
            self.positions[place] = <int32_t>rows[place]
        memset(self.is_used, 0, self.sample.width * sizeof(bint))
        for bound in rule:
            self.count = keep_covered(self.sample, range_of(bound), self.positions, self.count)
            self._use_up(bound.attribute)
        self._gather()
        for place in range(self.count):
            add_weights(&weights, self.by_row[place])
        self.rate = _rate(weights)
        return 0

    cdef bint _can_improve(self) noexcept:
        return self.count and clearly_less(self.rate, 1)

    cdef void _use_up(self, Py_ssize_t attribute) noexcept nogil:
        self.is_used[attribute] = self.sample.columns[attribute].is_nominal

    cdef void _gather(self) noexcept nogil:
        cdef Py_ssize_t place, position
        cdef double weight
        for place in range(self.count):
            position = self.positions[place]
            weight = self.sample.members[position].weight
            self.table_rows[place] = self.sample.table_rows[position]
            self.by_row[place].total = weight
            self.by_row[place].positive = weight * (
                self.sample.members[position].label == self.positive
            )
            self.order[place] = <int32_t>place

    cdef _bound(self):
        cdef Range condition = self.best.condition
        cdef const Column* column = &self.sample.columns[condition.attribute]
        value = value_of(column, condition.low if self.best.is_lower else condition.high)
        if value == 0 and self.in_weka_order and not column.is_nominal:
            value = self.sample.data.row(self.positions[self.best.source])[condition.attribute]
        return Bound(condition.attribute, condition.low, condition.high, self.best.is_lower, value)

    cdef void _keep_covered(self) noexcept nogil:
        cdef Py_ssize_t place
        if self.in_weka_order:
            for place in range(self.count):
                self.spare_places[place] = self.positions[self.best_order[place]]
            memcpy(self.positions, self.spare_places, self.count * sizeof(int32_t))
        self.count = keep_covered(self.sample, self.best.condition, self.positions, self.count)
        self._gather()
        self._use_up(self.best.condition.attribute)
        self.rate = _rate(self.best.weights)

    cdef int _find_best(self) except -1 nogil:
        cdef Py_ssize_t attribute
        self.rate_bits = java_log(self.rate) / M_LN2
        self.best.gain = 0
        self.has_lopsided_bins = not self.in_weka_order and (
            self.lopsided.bin_count < BINS_PER_ROW * self.count * self.lopsided.column_count
        )
        if self.has_lopsided_bins:
            self.lopsided.fill(self.table_rows, self.by_row, self.count)
        for attribute in range(self.sample.width):
            if attribute == self.sample.class_index or self.is_used[attribute]:
                continue
            check_signals(&self.work_done, self.count)
            if self.sample.columns[attribute].is_nominal:
                self._offer_labels(attribute)
            else:
                self._offer_numbers(attribute)
            if self.in_weka_order and self.best.gain and self.best.condition.attribute == attribute:
                memcpy(self.best_order, self.order, self.count * sizeof(int32_t))
        if clearly_less(self.best.weights.positive, self.least_weight):
            return False
        return self.best.gain > 0

    cdef inline void _offer(
        self, Weights weights, Range condition, bint is_lower, int32_t source
    ) noexcept nogil:
        cdef double gain, rate = _rate(weights)
        # ln x <= x - 1 rules out most offers without a logarithm; the margin covers rounding.
        if weights.positive * (rate - self.rate + 1e-9) < self.best.gain * self.rate * M_LN2:
            return
        gain = weights.positive * (java_log(rate) / M_LN2 - self.rate_bits)
        if gain > self.best.gain:
            self.best = Candidate(
                condition=condition, is_lower=is_lower, source=source, gain=gain, weights=weights
            )

    cdef void _offer_labels(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Weights* bins = self._histogram(attribute)
        cdef uint32_t label
        for label in range(self.sample.columns[attribute].size):
            if bins[label].positive > 0:
                self._offer(bins[label], Range(attribute, label, label), False, 0)

    cdef void _offer_numbers(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        cdef Py_ssize_t index = 0, length = self._list_portions(attribute)
        cdef Weights below = Weights(total=0, positive=0), above = below
        cdef uint32_t rank
        cdef int32_t source
        for index in range(length):
            add_weights(&above, self.portions[index])
        index = 0
        while index < length:
            rank, source = self.ranks[index], self.order[index]
            self._offer(above, Range(attribute, rank, column.size - 1), True, source)
            while index < length and self.ranks[index] == rank:
                add_weights(&below, self.portions[index])
                above.total -= self.portions[index].total
                above.positive -= self.portions[index].positive
                index += 1
            self._offer(below, Range(attribute, 0, rank), False, source)

    cdef bint _is_binned(self, Py_ssize_t attribute) noexcept nogil:
        return self.has_lopsided_bins and self.lopsided.bins_of[attribute] != NULL

    cdef const Weights* _histogram(self, Py_ssize_t attribute) noexcept nogil:
        cdef Column column = self.sample.columns[attribute]
        cdef const int32_t* table_rows = self.table_rows
        cdef const int32_t* order = self.order
        cdef const Weights* by_row = self.by_row
        cdef Weights* bins = self.bins
        cdef Py_ssize_t index
        if self._is_binned(attribute):
            return self.lopsided.bins_of[attribute]
        memset(bins, 0, (column.size + 1) * sizeof(Weights))
        for index in range(self.count):
            add_weights(&bins[rank_at(&column, table_rows[order[index]])], by_row[order[index]])
        return bins

    cdef Py_ssize_t _list_portions(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        cdef const Weights* bins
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
                self.portions[length] = bins[rank]
                length += bins[rank].total > 0
            return length
        while length < self.count and self.ranks[length] < column.size:
            self.portions[length] = self.by_row[self.order[length]]
            length += 1
        return length
