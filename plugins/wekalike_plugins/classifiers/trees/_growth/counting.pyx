"""The splitter for a nominal class, whole weights and no missing values, where order is free."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wekalike_plugins.classifiers.trees._growth.loads cimport (
    HEAVIEST_ROW,
    MOST_CLASSES,
    MOST_RANKS,
    Counted,
    code_of,
    load_of,
    weight_of,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport branch_entropy, class_entropy, sum_of
from wekalike_plugins.classifiers.trees._growth.screening cimport Cut, CutScreen
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    Branch,
    Candidate,
    Splitter,
    Stretch,
    shape_split,
    threshold_between,
    wins,
)
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, gather_ranks
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve
from wekalike_plugins.classifiers.trees._tree.builder cimport ClassWeight


def countable_weight(Sample sample):
    """The total weight, if a `CountingSplitter` can take the sample; else 0."""
    cdef Py_ssize_t place
    cdef int64_t total = 0
    cdef double weight
    if not 0 < sample.class_count <= MOST_CLASSES or sample.most_ranks > MOST_RANKS:
        return 0
    for place in range(sample.width):
        if sample.columns[place].has_missing:
            return 0
    for place in range(sample.size):
        weight = sample.weights[place]
        if not 1 <= weight <= HEAVIEST_ROW or weight != <int32_t>weight:
            return 0
        total += <int32_t>weight
    # The screen has a score for every weight. These must not dwarf the data, or overflow.
    return total if total <= min(2 ** 18 + 8 * sample.size, 2 ** 27) else 0


@cython.final
cdef class CountingSplitter(Splitter):
    cdef CutScreen screen
    cdef int32_t* rows  # each node is a stretch of these two
    cdef int32_t* loads
    cdef int32_t* spare_rows
    cdef int32_t* spare_loads
    cdef uint32_t* ranks
    cdef int32_t* new_codes

    cdef Counted counted
    cdef int32_t* labels  # by code
    cdef int32_t* totals
    cdef double entropy  # negative until it is needed
    cdef int32_t* counts  # a table, before it becomes that of `best`
    cdef Py_ssize_t count_capacity
    cdef Cut cut  # of `best`, if that is numeric

    def __init__(self, Sample sample, Py_ssize_t weight):
        Splitter.__init__(self, sample)
        cdef Py_ssize_t size = sample.size, classes = sample.class_count, place, label
        self.screen = CutScreen(sample, weight)
        self.rows = self._integers(size)
        self.loads = self._integers(size)
        self.spare_rows = self._integers(size)
        self.spare_loads = self._integers(size)
        self.ranks = <uint32_t*>self._integers(size)
        self.new_codes = self._integers(classes)
        self.labels = self._integers(classes)
        self.totals = self._integers(classes)
        self.best.labels = self.labels
        self.counted.totals = self.totals
        cdef double* is_present = <double*>self.workspace.take_zeros(classes, sizeof(double))
        with nogil:
            for place in range(size):
                label = <Py_ssize_t>sample.targets[place]
                is_present[label] = 1
                self.rows[place] = <int32_t>sample.rows[place]
                self.loads[place] = load_of(<Py_ssize_t>sample.weights[place], label)
            self._recode(Stretch(start=0, count=size), is_present, classes)

    def __dealloc__(self):
        free(self.counts)

    cdef int32_t* _integers(self, Py_ssize_t count) except NULL:
        return <int32_t*>self.workspace.take(count, sizeof(int32_t))

    cdef int enter(
        self, Stretch node, const ClassWeight* weights, Py_ssize_t count
    ) except -1 nogil:
        cdef Py_ssize_t code
        Splitter.enter(self, node, weights, count)
        self.counted.rows = self.rows + node.start
        self.counted.loads = self.loads + node.start
        self.counted.count = node.count
        self.counted.classes = count
        self.counted.weight = 0
        for code in range(count):
            self.labels[code] = weights[code].label
            self.totals[code] = <int32_t>weights[code].weight
            self.counted.weight += self.totals[code]
        self.entropy = -1
        self.screen.enter(&self.counted)
        return 0

    cdef bint rate(self, Candidate candidate) except -1 nogil:
        if self.sample.columns[candidate.attribute].is_nominal:
            self._rate_labels(candidate)
        else:
            self.screen.offer(candidate)
        if self.screen.surely_gains() or self.best.gain > 0:
            return True
        self.screen.conclude()
        self._judge_finalists()
        return self.best.gain > 0

    cdef int _rate_labels(self, Candidate candidate) except -1 nogil:
        cdef const Column* column = &self.sample.columns[candidate.attribute]
        cdef Py_ssize_t place
        gather_ranks(column, self.counted.rows, self.node.count, self.ranks)
        for place in range(1, self.node.count):
            if self.ranks[place] != self.ranks[0]:
                self._tabulate(column)
                return wins(&self.best, candidate, self._gain())
        return 0

    cdef int _judge_finalists(self) except -1 nogil:
        """Let WEKA's formula decide between them and `best`."""
        cdef Py_ssize_t number
        cdef const Cut* cut
        for number in range(self.screen.finalist_count):
            cut = &self.screen.finalists[number]
            self._tabulate(self._route(cut.candidate.attribute, cut.low_rank))
            if wins(&self.best, cut.candidate, self._gain()):
                self.cut = cut[0]
        self.screen.finalist_count = 0
        return 0

    cdef const Column* _route(self, Py_ssize_t attribute, uint32_t low_rank) noexcept nogil:
        """Put each row's branch in `ranks`."""
        cdef const Column* column = &self.sample.columns[attribute]
        cdef uint32_t* ranks = self.ranks
        cdef Py_ssize_t place
        gather_ranks(column, self.counted.rows, self.node.count, ranks)
        if not column.is_nominal:
            for place in range(self.node.count):
                ranks[place] = ranks[place] > low_rank
        return column

    cdef int32_t* _blank_counts(self, const Column* column) except NULL nogil:
        shape_split(&self.best, column, self.counted.classes)
        cdef Py_ssize_t cells = self.best.branch_count * self.counted.classes
        reserve(&self.counts, &self.count_capacity, cells, sizeof(int32_t))
        return <int32_t*>memset(self.counts, 0, cells * sizeof(int32_t))

    cdef int _tabulate(self, const Column* column) except -1 nogil:
        """Make the table of the routed rows."""
        cdef int32_t* counts = self._blank_counts(column)
        cdef const int32_t* loads = self.counted.loads
        cdef const uint32_t* routes = self.ranks
        cdef Py_ssize_t classes = self.counted.classes, place
        for place in range(self.node.count):
            counts[routes[place] * classes + code_of(loads[place])] += weight_of(loads[place])
        for place in range(self.best.branch_count * classes):
            self.best.table[place] = counts[place]
        return 0

    cdef void _tabulate_dealt(self, int32_t* counts) noexcept nogil:
        """Make the table of two branches by counting the shorter."""
        cdef Py_ssize_t shorter = self.best.branches[1].rows.count < self.best.branches[0].rows.count
        cdef Stretch stretch = self.best.branches[shorter].rows
        cdef const int32_t* loads = self.loads + stretch.start
        cdef Py_ssize_t classes = self.counted.classes, place, code
        for place in range(stretch.count):
            counts[code_of(loads[place])] += weight_of(loads[place])
        for code in range(classes):
            self.best.table[shorter * classes + code] = counts[code]
            self.best.table[(1 - shorter) * classes + code] = self.totals[code] - counts[code]

    cdef double _gain(self) noexcept nogil:
        cdef Py_ssize_t branches = self.best.branch_count, classes = self.counted.classes
        if self.entropy < 0:
            self.entropy = class_entropy(self.best.table, branches, classes)
        return self.entropy - branch_entropy(self.best.table, branches, classes)

    cdef int divide(self) except -1 nogil:
        cdef Py_ssize_t classes = self.counted.classes, number
        cdef Branch* branch
        self.screen.conclude()
        if self.screen.finalist_count == 1 and self.best.gain == 0:
            self.cut = self.screen.finalists[0]
            self.best.candidate = self.cut.candidate
        else:
            self._judge_finalists()
        cdef const Column* column = self._route(self.best.candidate.attribute, self.cut.low_rank)
        if column.is_nominal and column.size > 2:
            self._tabulate(column)
            self._deal()
        else:
            self._blank_counts(column)
            self._deal_in_two()
            self._tabulate_dealt(self.counts)
        if not column.is_nominal:
            self.best.threshold = threshold_between(column, self.cut.low_rank, self.cut.high_rank)
        if self.best.gain == 0:
            self.best.gain = self._gain()
        for number in range(self.best.branch_count):
            branch = &self.best.branches[number]
            branch.weight = sum_of(self.best.table + number * classes, classes)
            branch.share = branch.weight / self.counted.weight
            self._recode(branch.rows, self.best.table + number * classes, classes)
        return 0

    cdef void _deal_in_two(self) noexcept nogil:
        cdef int32_t* rows = self.rows + self.node.start
        cdef int32_t* loads = self.loads + self.node.start
        cdef int32_t* spare_rows = self.spare_rows
        cdef int32_t* spare_loads = self.spare_loads
        cdef const uint32_t* routes = self.ranks
        cdef Py_ssize_t left = 0, right = 0, place
        cdef int32_t row, load
        for place in range(self.node.count):
            # Writing to both sides spares a branch that cannot be predicted.
            row, load = rows[place], loads[place]
            rows[left], loads[left] = row, load
            spare_rows[right], spare_loads[right] = row, load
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

    cdef void _recode(
        self, Stretch stretch, const double* weights, Py_ssize_t classes
    ) noexcept nogil:
        """Renumber the classes of rows that are to be a node, given the weight of each code."""
        cdef int32_t* loads = self.loads + stretch.start
        cdef int32_t* new_codes = self.new_codes
        cdef int32_t present = 0
        cdef Py_ssize_t code, place
        for code in range(classes):
            new_codes[code] = present
            present += weights[code] != 0
        if 1 < present < classes:
            for place in range(stretch.count):
                loads[place] = load_of(weight_of(loads[place]), new_codes[code_of(loads[place])])
