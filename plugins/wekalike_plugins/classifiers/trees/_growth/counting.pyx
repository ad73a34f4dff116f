"""The splitter for a nominal class, whole weights and no missing values, where order is free.

Cuts are screened by a score in fixed point, which cannot drift: the sum of w·ln w over the cells
of the table, less that over the branches. The few within rounding distance of the best, across
all attributes, are finalists, and WEKA's own formula decides among them.
"""

cimport cython
from libc.math cimport M_LN2, log
from libc.stdint cimport INT32_MAX, INT64_MIN, int32_t, int64_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport branch_entropy, class_entropy, sum_of
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    Branch,
    Splitter,
    Stretch,
    beats_best,
    shape_split,
    threshold_between,
)
from wekalike_plugins.classifiers.trees._growth.tallies cimport MOST_RANKS, Tallies
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, gather_ranks
from wekalike_plugins.classifiers.trees._ranks.sorting cimport bit_length
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve
from wekalike_plugins.classifiers.trees._tree.builder cimport ClassWeight

import numpy as np

cdef double UNIT = 2.0 ** 30  # of the fixed-point scores
cdef object known_terms = np.zeros(1, dtype=np.int64)


cdef object _fixed_terms(Py_ssize_t heaviest):
    """w·ln w in fixed point, for each whole w up to `heaviest` at least."""
    global known_terms
    cdef int64_t[::1] terms
    cdef Py_ssize_t weight
    if len(known_terms) <= heaviest:
        longer = np.zeros(heaviest + heaviest // 4 + 1, dtype=np.int64)
        terms = longer
        for weight in range(1, terms.shape[0]):
            terms[weight] = <int64_t>(UNIT * weight * log(weight) + 0.5)
        known_terms = longer
    return known_terms


cdef double _whole_weight(Sample sample) noexcept:
    """The sum of the weights, or 0 unless they are all whole and positive."""
    cdef Py_ssize_t place
    cdef int64_t total = 0
    cdef double weight
    for place in range(sample.size):
        weight = sample.weights[place]
        if not 1 <= weight <= INT32_MAX or weight != <int32_t>weight:
            return 0
        total += <int32_t>weight
    return total


def can_count(Sample sample):
    cdef Py_ssize_t attribute
    if sample.class_count == 0 or sample.most_ranks > MOST_RANKS:
        return False
    for attribute in range(sample.width):
        if sample.columns[attribute].has_missing:
            return False
    cdef double weight = _whole_weight(sample)
    cdef double packable = INT32_MAX >> bit_length(sample.class_count - 1)
    # The table of terms must not dwarf the data, nor its entries overflow.
    cdef double tabulable = min(2.0 ** 18 + 8.0 * sample.size, 2.0 ** 27)
    return 0 < weight <= min(packable, tabulable)


cdef struct Finalist:
    int64_t score
    Py_ssize_t attribute
    uint32_t low_rank
    uint32_t high_rank


@cython.final
cdef class CountingSplitter(Splitter):
    cdef Tallies tallies
    cdef const int64_t[::1] terms
    # Each node is a stretch of these two. A load is a weight shifted left, and a class.
    cdef int32_t* rows
    cdef int32_t* loads
    cdef int32_t* spare_rows
    cdef int32_t* spare_loads
    cdef uint32_t* ranks
    cdef int label_bits

    # The node's classes are numbered from 0, in order, by their *codes*.
    cdef Py_ssize_t classes
    cdef int32_t* codes
    cdef int32_t* labels
    cdef int32_t* coded_loads
    cdef int32_t* totals
    cdef int32_t weight
    cdef double entropy
    cdef int32_t* counts  # a table, before it becomes `best.table`
    cdef Py_ssize_t count_capacity

    cdef int32_t* moved  # by code, during a scan
    cdef int64_t* class_terms
    cdef int64_t* uncut_terms
    cdef int64_t* scores
    cdef int64_t uncut_cells, least_score, best_score, tolerance
    cdef Finalist* finalists
    cdef Py_ssize_t finalist_count, finalist_capacity
    cdef Finalist cut  # of `best`, if that is numeric

    def __init__(self, Sample sample, bint ties_by_draw):
        Splitter.__init__(self, sample, ties_by_draw)
        cdef Py_ssize_t size = sample.size, classes = sample.class_count, place
        self.tallies = Tallies(sample)
        self.terms = _fixed_terms(<Py_ssize_t>_whole_weight(sample))
        self.label_bits = bit_length(classes - 1)
        self.rows = self._integers(size)
        self.loads = self._integers(size)
        self.spare_rows = self._integers(size)
        self.spare_loads = self._integers(size)
        self.coded_loads = self._integers(size)
        self.ranks = <uint32_t*>self._integers(size)
        self.codes = self._integers(classes)
        self.labels = self._integers(classes)
        self.totals = self._integers(classes)
        self.moved = self._integers(classes)
        self.class_terms = <int64_t*>self.workspace.take(classes, sizeof(int64_t))
        self.uncut_terms = <int64_t*>self.workspace.take(classes, sizeof(int64_t))
        self.scores = <int64_t*>self.workspace.take(size, sizeof(int64_t))
        self.best.labels = self.labels
        for place in range(size):
            self.rows[place] = <int32_t>sample.rows[place]
            self.loads[place] = (
                <int32_t>sample.weights[place] << self.label_bits | <int32_t>sample.targets[place]
            )

    def __dealloc__(self):
        free(self.counts)
        free(self.finalists)

    cdef int32_t* _integers(self, Py_ssize_t count) except NULL:
        return <int32_t*>self.workspace.take(count, sizeof(int32_t))

    cdef int enter(
        self, Stretch node, const ClassWeight* weights, Py_ssize_t count
    ) except -1 nogil:
        cdef const int32_t* loads = self.loads + node.start
        cdef int32_t mask = (1 << self.label_bits) - 1
        cdef Py_ssize_t code, place
        Splitter.enter(self, node, weights, count)
        self.classes = count
        self.weight = 0
        self.uncut_cells = 0
        for code in range(count):
            self.labels[code] = weights[code].label
            self.codes[weights[code].label] = <int32_t>code
            self.totals[code] = <int32_t>weights[code].weight
            self.weight += self.totals[code]
            self.uncut_terms[code] = self.terms[self.totals[code]]
            self.uncut_cells += self.uncut_terms[code]
        for place in range(node.count):
            self.coded_loads[place] = (loads[place] & ~mask) | self.codes[loads[place] & mask]
        self.entropy = -1
        self.tolerance = (4 * count + 8) * (1 + (self.terms[self.weight] >> 49))
        self.least_score = self.uncut_cells - self.terms[self.weight]
        self.least_score += <int64_t>(1e-6 * UNIT * M_LN2 * self.weight)
        self.best_score = self.least_score
        self.finalist_count = 0
        return 0

    cdef bint rate(self, Py_ssize_t attribute) except -1 nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        if column.is_nominal:
            self._rate_labels(attribute)
        else:
            self.tallies.fill(
                column, self.rows + self.node.start, self.coded_loads, self.node.count, self.classes
            )
            self._admit(attribute, self._scan())
        if self.best_score > self.least_score + self.tolerance:
            return True
        self._settle()  # The gain, if any, is too near the least that counts.
        return self.best.attribute >= 0

    cdef int64_t _scan(self) noexcept nogil:
        """Score the cut below each tally, from the top down, and return the best score."""
        cdef const int64_t* terms = &self.terms[0]
        cdef const uint32_t* ranks = self.tallies.ranks
        cdef const int32_t* loads = self.tallies.loads
        cdef const int32_t* totals = self.totals
        cdef int32_t* moved = self.moved
        cdef int64_t* class_terms = self.class_terms
        cdef int64_t* scores = self.scores
        cdef int shift = self.label_bits
        cdef Py_ssize_t mask = (1 << shift) - 1, whole = self.weight, right = 0
        cdef Py_ssize_t place, code, weight, class_right
        cdef int64_t cells = self.uncut_cells, best = INT64_MIN, term, score
        for code in range(self.classes):
            moved[code] = 0
            class_terms[code] = self.uncut_terms[code]
        for place in range(self.tallies.count - 1, -1, -1):
            code, weight = loads[place] & mask, loads[place] >> shift
            class_right = moved[code] + weight
            moved[code] = <int32_t>class_right
            term = terms[class_right] + terms[totals[code] - class_right]
            cells += term - class_terms[code]
            class_terms[code] = term
            right += weight
            score = cells - terms[right] - terms[whole - right]
            score -= <int64_t>(ranks[place] == ranks[place - 1]) << 62
            scores[place] = score
            best = max(best, score)
        return best

    cdef int _admit(self, Py_ssize_t attribute, int64_t top_score) except -1 nogil:
        """Add the finalists among the cuts just scanned."""
        cdef Py_ssize_t place
        if top_score < self.best_score - self.tolerance:
            return 0
        if top_score > self.best_score + self.tolerance:
            self.finalist_count = 0
        self.best_score = max(self.best_score, top_score)
        cdef int64_t least = self.best_score - self.tolerance
        for place in range(self.tallies.count):
            if self.scores[place] >= least:
                reserve(
                    &self.finalists,
                    &self.finalist_capacity,
                    self.finalist_count + 1,
                    sizeof(Finalist),
                )
                self.finalists[self.finalist_count] = Finalist(
                    score=self.scores[place],
                    attribute=attribute,
                    low_rank=self.tallies.ranks[place - 1],
                    high_rank=self.tallies.ranks[place],
                )
                self.finalist_count += 1
        return 0

    cdef int _rate_labels(self, Py_ssize_t attribute) except -1 nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        cdef Py_ssize_t place
        self._settle()  # Earlier draws come first.
        gather_ranks(column, self.rows + self.node.start, self.node.count, self.ranks)
        for place in range(1, self.node.count):
            if self.ranks[place] != self.ranks[0]:
                self._tabulate(column)
                return self._offer(attribute)
        return 0

    cdef int _settle(self) except -1 nogil:
        """Let WEKA's formula decide between `best` and the finalists."""
        cdef Py_ssize_t number
        cdef const Finalist* finalist
        for number in range(self.finalist_count):
            finalist = &self.finalists[number]
            if finalist.score >= self.best_score - self.tolerance:
                self._route(finalist.attribute, finalist.low_rank)
                if self._offer(finalist.attribute):
                    self.cut = finalist[0]
        self.finalist_count = 0
        return 0

    cdef int _route(self, Py_ssize_t attribute, uint32_t low_rank) except -1 nogil:
        """Put each row's branch in `ranks`, and the table in `best`."""
        cdef const Column* column = &self.sample.columns[attribute]
        cdef uint32_t* ranks = self.ranks
        cdef Py_ssize_t place
        gather_ranks(column, self.rows + self.node.start, self.node.count, ranks)
        if not column.is_nominal:
            for place in range(self.node.count):
                ranks[place] = ranks[place] > low_rank
        return self._tabulate(column)

    cdef int _tabulate(self, const Column* column) except -1 nogil:
        cdef Py_ssize_t classes = self.classes, place
        cdef int shift = self.label_bits
        cdef int32_t mask = (1 << shift) - 1
        cdef const int32_t* loads = self.coded_loads
        cdef const uint32_t* routes = self.ranks
        shape_split(&self.best, column, classes)
        cdef Py_ssize_t cells = self.best.branch_count * classes
        reserve(&self.counts, &self.count_capacity, cells, sizeof(int32_t))
        cdef int32_t* counts = <int32_t*>memset(self.counts, 0, cells * sizeof(int32_t))
        for place in range(self.node.count):
            counts[routes[place] * classes + (loads[place] & mask)] += loads[place] >> shift
        for place in range(cells):
            self.best.table[place] = counts[place]
        return 0

    cdef bint _offer(self, Py_ssize_t attribute) noexcept nogil:
        """Make the table's attribute the best one, if it is."""
        cdef Py_ssize_t branches = self.best.branch_count
        if self.entropy < 0:
            self.entropy = class_entropy(self.best.table, branches, self.classes)
        cdef double gain = self.entropy - branch_entropy(self.best.table, branches, self.classes)
        if not (clearly_greater(gain, 0) and beats_best(self, gain, attribute)):
            return False
        self.best.gain, self.best.attribute = gain, attribute
        return True

    cdef int divide(self) except -1 nogil:
        cdef Py_ssize_t number
        cdef Branch* branch
        cdef bint is_routed = self.finalist_count == 1 and self.best.attribute < 0
        self._settle()
        if not is_routed:
            self._route(self.best.attribute, self.cut.low_rank)
        cdef const Column* column = &self.sample.columns[self.best.attribute]
        if not column.is_nominal:
            self.best.threshold = threshold_between(column, self.cut.low_rank, self.cut.high_rank)
        for number in range(self.best.branch_count):
            branch = &self.best.branches[number]
            branch.weight = sum_of(self.best.table + number * self.classes, self.classes)
            branch.share = branch.weight / self.weight
        if self.best.branch_count == 2:
            self._deal_in_two()
        else:
            self._deal()
        return 0

    cdef void _deal_in_two(self) noexcept nogil:
        cdef int32_t* rows = self.rows + self.node.start
        cdef int32_t* loads = self.loads + self.node.start
        cdef int32_t* spare_rows = self.spare_rows
        cdef int32_t* spare_loads = self.spare_loads
        cdef const uint32_t* routes = self.ranks
        cdef Py_ssize_t left = 0, right = 0, place
        for place in range(self.node.count):
            # Writing to both sides spares a branch that cannot be predicted.
            spare_rows[right] = rows[left] = rows[place]
            spare_loads[right] = loads[left] = loads[place]
            right += routes[place]
            left = place + 1 - right
        memcpy(rows + left, spare_rows, right * sizeof(int32_t))
        memcpy(loads + left, spare_loads, right * sizeof(int32_t))
        self.best.branches[0].rows = Stretch(start=self.node.start, count=left)
        self.best.branches[1].rows = Stretch(start=self.node.start + left, count=right)

    cdef void _deal(self) noexcept nogil:
        cdef Branch* branches = self.best.branches
        cdef Py_ssize_t start = self.node.start, count = self.node.count, number, place
        cdef Stretch* stretch
        memcpy(self.spare_rows, self.rows + start, count * sizeof(int32_t))
        memcpy(self.spare_loads, self.loads + start, count * sizeof(int32_t))
        for number in range(self.best.branch_count):
            branches[number].rows.count = 0
        for place in range(count):
            branches[self.ranks[place]].rows.count += 1
        for number in range(self.best.branch_count):
            stretch = &branches[number].rows
            stretch.start = start
            start += stretch.count
            stretch.count = 0
        for place in range(count):
            stretch = &branches[self.ranks[place]].rows
            self.rows[stretch.start + stretch.count] = self.spare_rows[place]
            self.loads[stretch.start + stretch.count] = self.spare_loads[place]
            stretch.count += 1
