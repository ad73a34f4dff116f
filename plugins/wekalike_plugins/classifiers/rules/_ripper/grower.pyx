"""Adds to a rule, one by one, the conditions of the greatest information gain."""

cimport cython
from libc.math cimport M_LN2, log
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.sort cimport weka_sort
from wekalike.native.tolerant cimport clearly_less
from wekalike_plugins.classifiers.rules._ripper.rows cimport Range, holds
from wekalike_plugins.classifiers.trees._c45.sample cimport Sample, Workspace
from wekalike_plugins.classifiers.trees._ranks.columns cimport (
    Column,
    gather_ranks,
    rank_at,
    value_of,
)
from wekalike_plugins.classifiers.trees._ranks.sorting cimport sort_by_rank

import numpy as np

from wekalike_plugins.classifiers.rules._ripper.bounds import Bound

cdef enum:
    BINS_PER_ROW = 6  # With more ranks than this, sorting beats a histogram.


cdef struct Weights:
    double total
    double positive


cdef struct Candidate:
    Range condition
    bint is_lower
    int32_t source  # in WEKA's order, the row whose value the condition shows
    double gain
    Weights weights


cdef inline double _rate(Weights weights) noexcept nogil:
    return (weights.positive + 1) / (weights.total + 1)


cdef inline void _add(Weights* weights, Weights more) noexcept nogil:
    weights.total += more.total
    weights.positive += more.positive


@cython.final
cdef class Grower(Workspace):
    """With whole weights the order of rows is free, and histograms replace WEKA's sort."""

    cdef Sample sample
    cdef double least_weight
    cdef int positive
    cdef bint in_weka_order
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

    def grow(self, rule, rows, int positive):
        """The rule with more conditions, from rows that it covers."""
        self.positive = positive
        self.in_weka_order = not self.sample.has_whole_weights or self.sample.has_zero_weights
        grown = self._grow(rule, rows)
        if not self.in_weka_order and any(map(self._sign_is_open, grown[len(rule) :])):
            self.in_weka_order = True
            grown = self._grow(rule, rows)
        return grown

    def _sign_is_open(self, bound):
        """Whether the value could be 0 or -0, which WEKA takes from the row that sorts first."""
        if bound.value != 0 or self.sample.columns[<Py_ssize_t>bound.attribute].is_nominal:
            return False
        cells = self.sample.data.column(bound.attribute)
        return bool(np.signbit(cells[cells == 0]).any())

    cdef tuple _grow(self, tuple rule, const Py_ssize_t[::1] rows):
        cdef Py_ssize_t place
        cdef Weights weights = Weights(total=0, positive=0)
        cdef bint found
        memset(self.is_used, 0, self.sample.width * sizeof(bint))
        for bound in rule:
            self._use_up(bound.attribute)
        self.count = rows.shape[0]
        for place in range(self.count):
            self.positions[place] = <int32_t>rows[place]
        self._gather()
        for place in range(self.count):
            _add(&weights, self.by_row[place])
        self.rate = _rate(weights)
        while self.count and clearly_less(self.rate, 1):
            with nogil:
                found = self._find_best()
            if not found:
                break
            rule += (self._bound(),)
            self._keep_covered()
        return rule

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
        cdef Py_ssize_t place, kept = 0
        cdef const int32_t* order = self.best_order if self.in_weka_order else self.order
        for place in range(self.count):
            self.spare_places[kept] = self.positions[order[place]]
            kept += holds(self.sample, self.best.condition, self.spare_places[kept])
        memcpy(self.positions, self.spare_places, kept * sizeof(int32_t))
        self.count = kept
        self._gather()
        self._use_up(self.best.condition.attribute)
        self.rate = _rate(self.best.weights)

    cdef bint _find_best(self) noexcept nogil:
        cdef Py_ssize_t attribute
        self.rate_bits = log(self.rate) / M_LN2
        self.best.gain = 0
        for attribute in range(self.sample.width):
            if attribute == self.sample.class_index or self.is_used[attribute]:
                continue
            if self.sample.columns[attribute].is_nominal:
                self._offer_labels(attribute)
            else:
                self._offer_numbers(attribute)
            if self.in_weka_order and self.best.gain and self.best.condition.attribute == attribute:
                memcpy(self.best_order, self.order, self.count * sizeof(int32_t))
        return self.best.gain > 0 and not clearly_less(self.best.weights.positive, self.least_weight)

    cdef inline void _offer(
        self, Weights weights, Range condition, bint is_lower, int32_t source
    ) noexcept nogil:
        cdef double gain, rate = _rate(weights)
        # ln x <= x - 1 rules out most offers without a logarithm; the margin covers rounding.
        if weights.positive * (rate - self.rate + 1e-9) < self.best.gain * self.rate * M_LN2:
            return
        gain = weights.positive * (log(rate) / M_LN2 - self.rate_bits)
        if gain > self.best.gain:
            self.best = Candidate(
                condition=condition, is_lower=is_lower, source=source, gain=gain, weights=weights
            )

    cdef void _offer_labels(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        cdef uint32_t label
        self._fill_bins(column)
        for label in range(column.size):
            if self.bins[label].positive > 0:
                self._offer(self.bins[label], Range(attribute, label, label), False, 0)

    cdef void _offer_numbers(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        cdef Py_ssize_t index = 0, length = self._list_portions(column)
        cdef Weights below = Weights(total=0, positive=0), above = below
        cdef uint32_t rank
        cdef int32_t source
        for index in range(length):
            _add(&above, self.portions[index])
        index = 0
        while index < length:
            rank, source = self.ranks[index], self.order[index]
            self._offer(above, Range(attribute, rank, column.size - 1), True, source)
            while index < length and self.ranks[index] == rank:
                _add(&below, self.portions[index])
                above.total -= self.portions[index].total
                above.positive -= self.portions[index].positive
                index += 1
            self._offer(below, Range(attribute, 0, rank), False, source)

    cdef void _fill_bins(self, const Column* column) noexcept nogil:
        cdef Column local = column[0]
        cdef Weights* bins = self.bins
        cdef Py_ssize_t index, place
        memset(bins, 0, (local.size + 1) * sizeof(Weights))
        for index in range(self.count):
            place = self.order[index]
            _add(&bins[rank_at(&local, self.table_rows[place])], self.by_row[place])

    cdef Py_ssize_t _list_portions(self, const Column* column) noexcept nogil:
        cdef Py_ssize_t index, length = 0
        cdef uint32_t rank
        if self.in_weka_order:
            for index in range(self.count):
                self.ranks[index] = rank_at(column, self.table_rows[self.order[index]])
            weka_sort(self.ranks, self.order, self.count)
        elif column.size > BINS_PER_ROW * self.count:
            for index in range(self.count):
                self.order[index] = <int32_t>index
            gather_ranks(column, self.table_rows, self.count, self.ranks)
            sort_by_rank(
                self.ranks, self.order, self.count, column.size, self.spare_ranks, self.spare_places
            )
        else:
            self._fill_bins(column)
            for rank in range(column.size):
                self.ranks[length] = rank
                self.portions[length] = self.bins[rank]
                length += self.bins[rank].total > 0
            return length
        while length < self.count and self.ranks[length] < column.size:
            self.portions[length] = self.by_row[self.order[length]]
            length += 1
        return length
