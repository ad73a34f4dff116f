"""The splitter for a nominal class, whole weights and no missing values, where order is free."""

cimport cython
from libc.math cimport log
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport reserve
from wekalike_plugins.classifiers.trees._growth.contest cimport (
    UNIT,
    Contest,
    Finalist,
    drop_the_overtaken,
    open_contest,
    surely_gains,
)
from wekalike_plugins.classifiers.trees._growth.dealing cimport deal, deal_in_two, recode
from wekalike_plugins.classifiers.trees._growth.few_classes cimport (
    FewClassesScreen,
    has_few_classes,
)
from wekalike_plugins.classifiers.trees._growth.few_ranks cimport (
    FEW_RANKS,
    FewRanksScreen,
    has_few_ranks,
)
from wekalike_plugins.classifiers.trees._growth.loads cimport (
    HEAVIEST_ROW,
    MOST_CLASSES,
    MOST_RANKS,
    Counted,
    Loaded,
    code_of,
    load_of,
    weight_of,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport sum_of
from wekalike_plugins.classifiers.trees._growth.screening cimport CutScreen
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    LANES,
    Branch,
    Candidate,
    Splitter,
    Stretch,
    cut_between,
    shape_split,
    wins,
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
        sample.choose(bag)
        heaviest = max(heaviest, _whole_weight(sample.weights, sample.size))
    # There is a term for every weight. These must not dwarf the data, or overflow.
    return heaviest if heaviest <= min(2 ** 18 + 8 * sample.capacity, 2 ** 27) else 0


cdef int64_t _whole_weight(const double* weights, Py_ssize_t count) noexcept nogil:
    """Their sum, or the greatest number if one of them does not fit a load."""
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
    cdef Contest contest
    cdef Counted* counted  # the contest's node
    cdef const int64_t[::1] terms
    cdef FewRanksScreen few_ranks
    cdef FewClassesScreen few_classes
    cdef CutScreen many_ranks

    cdef Loaded* rows  # each node is a stretch of these
    cdef Loaded* spare_rows
    cdef int32_t* code_drops
    cdef int32_t* labels  # by code
    cdef int32_t* totals
    cdef double entropy  # negative until it is needed
    cdef int32_t* counts  # a table, before it becomes that of `best`
    cdef Py_ssize_t count_capacity
    cdef Finalist cut  # of `best`, if that is numeric

    def __init__(self, Sample sample, Py_ssize_t weight):
        Splitter.__init__(self, sample)
        cdef Py_ssize_t classes = sample.class_count, attribute
        cdef const Column* column
        self.rows = <Loaded*>self.allocate(sample.capacity, sizeof(Loaded))
        self.spare_rows = <Loaded*>self.allocate(sample.capacity, sizeof(Loaded))
        self.code_drops = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.labels = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.totals = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.best.labels = self.labels
        self.counted = &self.contest.node
        self.terms = _terms_up_to(weight)
        self.contest.terms = &self.terms[0]
        self.contest.most_branches = 2
        for attribute in range(sample.width):
            column = &sample.columns[attribute]
            if column.is_nominal and self.contest.most_branches < column.size <= FEW_RANKS:
                self.contest.most_branches = column.size
        self.few_ranks = FewRanksScreen(sample)
        self.few_classes = FewClassesScreen(sample)
        self.few_classes.contest = &self.contest
        self.many_ranks = CutScreen(sample)
        self.many_ranks.contest = &self.contest

    def __dealloc__(self):
        free(self.counts)
        free(self.contest.finalists)

    cdef int start(self) except -1 nogil:
        cdef Py_ssize_t classes = self.sample.class_count, place, label
        cdef const Py_ssize_t* rows = self.sample.rows
        cdef const double* targets = self.sample.targets
        cdef const double* weights = self.sample.weights
        memset(self.totals, 0, classes * sizeof(int32_t))
        for place in range(self.sample.size):
            label = <Py_ssize_t>targets[place]
            self.totals[label] = 1
            self.rows[place] = Loaded(
                row=<int32_t>rows[place], load=load_of(<Py_ssize_t>weights[place], label)
            )
        recode(self.rows, self.sample.size, self.totals, classes, self.code_drops)
        return 0

    cdef int enter(
        self, Stretch node, const ClassWeight* weights, Py_ssize_t count
    ) except -1 nogil:
        cdef Py_ssize_t code, total = 0
        Splitter.enter(self, node, weights, count)
        for code in range(count):
            self.labels[code] = weights[code].label
            self.totals[code] = <int32_t>weights[code].weight
            total += self.totals[code]
        self.counted[0] = Counted(
            rows=self.rows + node.start,
            count=node.count,
            classes=count,
            totals=self.totals,
            weight=total,
        )
        self.entropy = -1
        self.few_classes.is_packed = self.many_ranks.is_indexed = False
        open_contest(&self.contest)
        return 0

    cdef int rate(self, const Candidate* candidates, Py_ssize_t count) except -1 nogil:
        cdef Candidate[LANES] together
        cdef Py_ssize_t lanes = 0, number
        cdef const Column* column
        for number in range(count):
            column = &self.sample.columns[candidates[number].attribute]
            if has_few_ranks(column, self.counted):
                together[lanes] = candidates[number]
                lanes += 1
            elif column.is_nominal:
                if self._varies(column):
                    self._judge(candidates[number], 0)
            elif has_few_classes(column, self.counted):
                self.few_classes.offer(candidates[number])
            else:
                self.many_ranks.offer(candidates[number])
            if lanes == LANES or (lanes and number == count - 1):
                self.few_ranks.rate(&self.contest, together, lanes)
                lanes = 0
        self.few_classes.conclude()
        self.many_ranks.conclude()
        drop_the_overtaken(&self.contest)
        return 0

    cdef bint _varies(self, const Column* column) noexcept nogil:
        cdef const Loaded* rows = self.counted.rows
        cdef uint32_t first = rank_at(column, rows[0].row)
        cdef Py_ssize_t place
        for place in range(1, self.node.count):
            if rank_at(column, rows[place].row) != first:
                return True
        return False

    cdef bint gains(self) except -1 nogil:
        if surely_gains(&self.contest):
            return True
        self._judge_finalists()
        return self.best.gain > 0

    cdef int _judge_finalists(self) except -1 nogil:
        cdef Py_ssize_t number
        cdef const Finalist* finalist
        for number in range(self.contest.count):
            finalist = &self.contest.finalists[number]
            if self._judge(finalist.candidate, finalist.low_rank):
                self.cut = finalist[0]
        self.contest.count = 0
        return 0

    cdef bint _judge(self, Candidate candidate, uint32_t low_rank) except -1 nogil:
        """Let WEKA's formula decide between a split and `best`."""
        self._tabulate(&self.sample.columns[candidate.attribute], low_rank)
        return wins(&self.best, candidate, self._gain(), self.sample.least_gain)

    cdef int32_t* _blank_counts(self, const Column* column) except NULL nogil:
        shape_split(&self.best, column, self.counted.classes)
        cdef Py_ssize_t cells = self.best.branch_count * self.counted.classes
        reserve(&self.counts, &self.count_capacity, cells, sizeof(int32_t))
        return <int32_t*>memset(self.counts, 0, cells * sizeof(int32_t))

    cdef int _tabulate(self, const Column* column, uint32_t low_rank) except -1 nogil:
        cdef int32_t* counts = self._blank_counts(column)
        cdef const Loaded* rows = self.counted.rows
        cdef Column held = column[0]
        cdef Py_ssize_t classes = self.counted.classes, place, branch
        for place in range(self.node.count):
            branch = _branch_of(&held, low_rank, rows[place].row)
            counts[branch * classes + code_of(rows[place].load)] += weight_of(rows[place].load)
        return 0

    cdef void _tabulate_dealt(self) noexcept nogil:
        """Make the table of two branches by counting the shorter."""
        cdef const Branch* branches = self.best.branches
        cdef Py_ssize_t shorter = branches[1].rows.count < branches[0].rows.count
        cdef Stretch stretch = branches[shorter].rows
        cdef const Loaded* rows = self.rows + stretch.start
        cdef Py_ssize_t classes = self.counted.classes, place, code
        cdef int32_t* counts = self.counts + shorter * classes
        cdef int32_t* others = self.counts + (1 - shorter) * classes
        for place in range(stretch.count):
            counts[code_of(rows[place].load)] += weight_of(rows[place].load)
        for code in range(classes):
            others[code] = self.totals[code] - counts[code]

    cdef double _gain(self) noexcept nogil:
        """That of `counts`, which become the table of `best`."""
        cdef Py_ssize_t branches = self.best.branch_count, classes = self.counted.classes, cell
        for cell in range(branches * classes):
            self.best.table[cell] = self.counts[cell]
        if self.entropy < 0:
            self.entropy = class_entropy(self.best.table, branches, classes)
        return self.entropy - branch_entropy(self.best.table, branches, classes)

    cdef int divide(self) except -1 nogil:
        cdef Py_ssize_t classes = self.counted.classes, number
        cdef Branch* branch
        cdef Loaded* rows
        cdef const int32_t* weights
        cdef uint32_t low_rank
        if self.contest.count == 1 and self.best.gain == 0:
            self.cut = self.contest.finalists[0]
            self.best.candidate = self.cut.candidate
        else:
            self._judge_finalists()
        cdef const Column* column = &self.sample.columns[self.best.candidate.attribute]
        if column.is_nominal and column.size > 2:
            self._tabulate(column, 0)
            deal(self.rows, self.node, column, self.spare_rows, self.best.branches)
        else:
            self._blank_counts(column)
            low_rank = 0 if column.is_nominal else self.cut.low_rank
            deal_in_two(self.rows, self.node, column, low_rank, self.spare_rows, self.best.branches)
            self._tabulate_dealt()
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
            branch.share = branch.weight / self.counted.weight
            rows, weights = self.rows + branch.rows.start, self.counts + number * classes
            recode(rows, branch.rows.count, weights, classes, self.code_drops)
        return 0

    cdef double _value(self, const Column* column, uint32_t rank) noexcept nogil:
        """That of a rank which some row of the node has."""
        cdef const Loaded* loaded = self.counted.rows
        if column.values:
            return value_of(column, rank)
        while rank_at(column, loaded.row) != rank:
            loaded += 1
        return self.sample.value(column, loaded.row)
