"""The splitter for a nominal class, whole weights and no missing values, where order is free."""

cimport cython
from libc.math cimport log
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.bits cimport prefetch
from wekalike.native.memory cimport reserve
from wekalike_plugins.classifiers.trees._growth.candidates cimport (
    UNIT,
    Candidate,
    Candidates,
    prune_candidates,
    reset_candidates,
    surely_gains,
)
from wekalike_plugins.classifiers.trees._growth.few_classes cimport (
    FewClassesSearch,
    has_few_classes,
)
from wekalike_plugins.classifiers.trees._growth.few_ranks cimport (
    FEW_RANKS,
    FewRanksSearch,
    has_few_ranks,
)
from wekalike_plugins.classifiers.trees._growth.many_ranks cimport ManyRanksSearch
from wekalike_plugins.classifiers.trees._growth.moments cimport sum_of
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport (
    HEAVIEST_ROW,
    MOST_CLASSES,
    MOST_RANKS,
    NodeRows,
    PackedRow,
    code_of,
    pack_weight,
    weight_of,
)
from wekalike_plugins.classifiers.trees._growth.partition cimport (
    partition,
    partition_in_two,
    recode,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    LANES,
    Branch,
    Feature,
    Range,
    Splitter,
    cut_between,
    improves_on,
    size_split,
)
from wekalike_plugins.common.entropy cimport branch_entropy, class_entropy
from wekalike_plugins.common.ranks.columns cimport Column, rank_at, value_of
from wekalike_plugins.common.tree.builder cimport ClassWeight

import numpy as np

cdef object known_terms = np.zeros(1, dtype=np.int64)


cdef object _terms_up_to(Py_ssize_t heaviest):
    """w·ln w in fixed point, for each whole w."""
    global known_terms
    cdef int64_t[::1] terms
    cdef Py_ssize_t weight
    table = known_terms
    if len(table) <= heaviest:
        table = np.zeros(heaviest + heaviest // 4 + 1, dtype=np.int64)
        terms = table
        for weight in range(1, terms.shape[0]):
            terms[weight] = <int64_t>(<double>UNIT * weight * log(weight) + 0.5)
        known_terms = table
    return table


def countable_weight(Sample sample):
    """The weight of the heaviest bag, if a `CountingSplitter` can take the sample; else 0."""
    cdef Py_ssize_t attribute, bag
    cdef int64_t heaviest = 0
    if not 0 < sample.class_count <= MOST_CLASSES or sample.most_ranks > MOST_RANKS:
        return 0
    for attribute in range(sample.width):
        if sample.columns[attribute].has_missing:
            return 0
    for bag in range(sample.bag_count):
        sample.select_bag(bag)
        heaviest = max(heaviest, _whole_weight(sample.weights, sample.size))
    # There is a term for every weight. These must not dwarf the data, or overflow.
    return heaviest if heaviest <= min(2 ** 18 + 8 * sample.capacity, 2 ** 27) else 0


cdef int64_t _whole_weight(const double* weights, Py_ssize_t count) noexcept nogil:
    """Their sum, or the greatest number if one of them does not fit a `PackedRow`."""
    cdef int64_t total = 0
    cdef Py_ssize_t place
    for place in range(count):
        if not 1 <= weights[place] <= HEAVIEST_ROW or weights[place] != <int32_t>weights[place]:
            return INT64_MAX
        total += <int32_t>weights[place]
    return total


cdef inline Py_ssize_t _branch_of(
    const Column* column, uint32_t low_rank, int32_t row
) noexcept nogil:
    cdef uint32_t rank = rank_at(column, row)
    return rank if column.is_nominal else rank > low_rank


@cython.final
cdef class CountingSplitter(Splitter):
    cdef Candidates candidates
    cdef NodeRows* node_rows  # those in `candidates`
    cdef const int64_t[::1] terms  # w·ln w in fixed point, for each whole w
    cdef FewRanksSearch few_ranks
    cdef FewClassesSearch few_classes
    cdef ManyRanksSearch many_ranks

    cdef PackedRow* rows  # each node is a range of these
    cdef PackedRow* spare_rows  # scratch space for partitions
    cdef int32_t* code_drops  # scratch space for `recode`
    cdef int32_t* labels  # by code: the class
    cdef int32_t* totals  # by code: its weight in the node
    cdef double entropy  # of the node; negative until it is needed
    cdef int32_t* counts  # a table, before it becomes that of `best`
    cdef Py_ssize_t count_capacity
    cdef Candidate cut  # of `best`, if that is numeric

    def __init__(self, Sample sample, Py_ssize_t weight):
        Splitter.__init__(self, sample)
        cdef Py_ssize_t classes = sample.class_count, attribute
        cdef const Column* column
        self.rows = <PackedRow*>self.allocate(sample.capacity, sizeof(PackedRow))
        self.spare_rows = <PackedRow*>self.allocate(sample.capacity, sizeof(PackedRow))
        self.code_drops = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.labels = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.totals = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.best.labels = self.labels
        self.node_rows = &self.candidates.node
        self.terms = _terms_up_to(weight)
        self.candidates.terms = &self.terms[0]
        self.candidates.most_branches = 2
        for attribute in range(sample.width):
            column = &sample.columns[attribute]
            if column.is_nominal and self.candidates.most_branches < column.size <= FEW_RANKS:
                self.candidates.most_branches = column.size
        self.few_ranks = FewRanksSearch(sample)
        self.few_classes = FewClassesSearch(sample)
        self.few_classes.candidates = &self.candidates
        self.many_ranks = ManyRanksSearch(sample)
        self.many_ranks.candidates = &self.candidates

    def __dealloc__(self):
        free(self.counts)
        free(self.candidates.splits)

    cdef int start(self) except -1 nogil:
        cdef Py_ssize_t classes = self.sample.class_count, place, label
        cdef const Py_ssize_t* rows = self.sample.rows
        cdef const double* targets = self.sample.targets
        cdef const double* weights = self.sample.weights
        memset(self.totals, 0, classes * sizeof(int32_t))
        for place in range(self.sample.size):
            label = <Py_ssize_t>targets[place]
            self.totals[label] = 1
            self.rows[place] = PackedRow(
                row=<int32_t>rows[place], packed=pack_weight(<Py_ssize_t>weights[place], label)
            )
        recode(self.rows, self.sample.size, self.totals, classes, self.code_drops)
        return 0

    cdef int enter(self, Range node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t code, total = 0
        Splitter.enter(self, node, weights, count)
        for code in range(count):
            self.labels[code] = weights[code].label
            self.totals[code] = <int32_t>weights[code].weight
            total += self.totals[code]
        self.node_rows[0] = NodeRows(
            rows=self.rows + node.start,
            count=node.count,
            classes=count,
            totals=self.totals,
            weight=total,
        )
        self.entropy = -1
        self.few_classes.is_packed = self.many_ranks.is_indexed = False
        reset_candidates(&self.candidates)
        return 0

    cdef int evaluate(self, const Feature* features, Py_ssize_t count) except -1 nogil:
        cdef Feature[LANES] together
        cdef Py_ssize_t lanes = 0, number
        cdef const Column* column
        for number in range(count):
            column = &self.sample.columns[features[number].attribute]
            if has_few_ranks(column, self.node_rows):
                together[lanes] = features[number]
                lanes += 1
            elif column.is_nominal:
                if self._varies(column):
                    self._score_exactly(features[number], 0)
            elif has_few_classes(column, self.node_rows):
                self.few_classes.evaluate(features[number])
            else:
                self.many_ranks.evaluate(features[number])
            if lanes == LANES or (lanes and number == count - 1):
                self.few_ranks.evaluate(&self.candidates, together, lanes)
                lanes = 0
        self.few_classes.search_unpruned()
        self.many_ranks.search_unpruned()
        prune_candidates(&self.candidates)
        return 0

    cdef bint _varies(self, const Column* column) noexcept nogil:
        cdef const PackedRow* rows = self.node_rows.rows
        cdef uint32_t first = rank_at(column, rows[0].row)
        cdef Py_ssize_t place
        for place in range(1, self.node.count):
            if rank_at(column, rows[place].row) != first:
                return True
        return False

    cdef bint has_gain(self) except -1 nogil:
        if surely_gains(&self.candidates):
            return True
        self._score_candidates()
        return self.best.gain > 0

    cdef int _score_candidates(self) except -1 nogil:
        cdef Py_ssize_t number
        cdef const Candidate* candidate
        for number in range(self.candidates.count):
            candidate = &self.candidates.splits[number]
            if self._score_exactly(candidate.feature, candidate.low_rank):
                self.cut = candidate[0]
        self.candidates.count = 0
        return 0

    cdef bint _score_exactly(self, Feature feature, uint32_t low_rank) except -1 nogil:
        """Let WEKA's formula decide between a split and `best`."""
        self._tabulate(&self.sample.columns[feature.attribute], low_rank)
        return improves_on(&self.best, feature, self._gain(), self.sample.least_gain)

    cdef int32_t* _blank_counts(self, const Column* column) except NULL nogil:
        size_split(&self.best, column, self.node_rows.classes)
        cdef Py_ssize_t cells = self.best.branch_count * self.node_rows.classes
        reserve(&self.counts, &self.count_capacity, cells, sizeof(int32_t))
        return <int32_t*>memset(self.counts, 0, cells * sizeof(int32_t))

    cdef int _tabulate(self, const Column* column, uint32_t low_rank) except -1 nogil:
        cdef int32_t* counts = self._blank_counts(column)
        cdef const PackedRow* rows = self.node_rows.rows
        cdef Column local = column[0]
        cdef Py_ssize_t classes = self.node_rows.classes, place, branch
        for place in range(self.node.count):
            branch = _branch_of(&local, low_rank, rows[place].row)
            counts[branch * classes + code_of(rows[place].packed)] += weight_of(rows[place].packed)
        return 0

    cdef void _tabulate_children(self) noexcept nogil:
        """Make the table of two branches by counting the shorter."""
        cdef const Branch* branches = self.best.branches
        cdef Py_ssize_t shorter = branches[1].rows.count < branches[0].rows.count
        cdef Range span = branches[shorter].rows
        cdef const PackedRow* rows = self.rows + span.start
        cdef Py_ssize_t classes = self.node_rows.classes, place, code
        cdef int32_t* counts = self.counts + shorter * classes
        cdef int32_t* others = self.counts + (1 - shorter) * classes
        for place in range(span.count):
            counts[code_of(rows[place].packed)] += weight_of(rows[place].packed)
        for code in range(classes):
            others[code] = self.totals[code] - counts[code]

    cdef double _gain(self) noexcept nogil:
        """That of `counts`, which become the table of `best`."""
        cdef Py_ssize_t branches = self.best.branch_count, classes = self.node_rows.classes, cell
        for cell in range(branches * classes):
            self.best.table[cell] = self.counts[cell]
        if self.entropy < 0:
            self.entropy = class_entropy(self.best.table, branches, classes)
        return self.entropy - branch_entropy(self.best.table, branches, classes)

    cdef int apply_split(self) except -1 nogil:
        cdef Py_ssize_t classes = self.node_rows.classes, number
        cdef Branch* branch
        cdef PackedRow* rows
        cdef const int32_t* weights
        cdef uint32_t low_rank
        if self.candidates.count == 1 and self.best.gain == 0:
            self.cut = self.candidates.splits[0]
            self.best.feature = self.cut.feature
        else:
            self._score_candidates()
        cdef const Column* column = &self.sample.columns[self.best.feature.attribute]
        if column.values and not column.is_nominal:
            prefetch(&column.values[self.cut.low_rank])
            prefetch(&column.values[self.cut.high_rank])
        if column.is_nominal and column.size > 2:
            self._tabulate(column, 0)
            partition(self.rows, self.node, column, self.spare_rows, self.best.branches)
        else:
            self._blank_counts(column)
            low_rank = 0 if column.is_nominal else self.cut.low_rank
            partition_in_two(
                self.rows, self.node, column, low_rank, self.spare_rows, self.best.branches
            )
            self._tabulate_children()
        if not column.is_nominal:
            cut_between(
                &self.best,
                self._value(column, self.cut.low_rank),
                self._value(column, self.cut.high_rank),
            )
        self.best.gain = self._gain()
        for number in range(self.best.branch_count):
            branch = &self.best.branches[number]
            branch.weight = sum_of(self.best.table + number * classes, classes)
            branch.share = branch.weight / self.node_rows.weight
            rows, weights = self.rows + branch.rows.start, self.counts + number * classes
            recode(rows, branch.rows.count, weights, classes, self.code_drops)
        return 0

    cdef double _value(self, const Column* column, uint32_t rank) noexcept nogil:
        """That of a rank which some row of the node has."""
        cdef const PackedRow* entry = self.node_rows.rows
        if column.values:
            return value_of(column, rank)
        while rank_at(column, entry.row) != rank:
            entry += 1
        return self.sample.value(column, entry.row)
