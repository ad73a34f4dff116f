"""DecisionStump's search. Its three groups of rows are left, right and missing.

The model prints 17 digits, so sums follow WEKA's order of rows: each numeric attribute sorts what
the one before it left, and adds up its totals before it does so.
"""

cimport cython
from libc.float cimport DBL_MAX
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace, reserve
from wekalike_plugins.classifiers.trees._growth.cuts cimport (
    EntropySearch,
    OrderedRows,
    count_known,
    least_squares_cut,
    look_up_ranks,
    row_at,
)
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    Moments,
    add_target,
    branch_sum_of_squares,
    no_moments,
    sum_of,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Row, Sample
from wekalike_plugins.common.entropy cimport branch_entropy
from wekalike_plugins.common.ranks.columns cimport Column
from wekalike_plugins.common.ranks.weka_order cimport SortBuffers, new_sort_buffers, sort_as_weka

import numpy as np

cdef enum:
    LEFT, RIGHT, MISSING


@cython.final
cdef class _Search(Workspace):
    """A group's sums are its class weights or, for a numeric class, its `Moments`."""

    cdef Sample sample
    cdef EntropySearch search
    cdef OrderedRows ordered
    cdef SortBuffers sort_buffers
    cdef int32_t* order  # of the rows, as the last sort left them
    cdef uint32_t* ranks  # in that order
    cdef int32_t[:, ::1] sorts  # None, or by attribute: `order` after its sort, if that is known
    cdef bint has_classes
    cdef Py_ssize_t width  # of a group's sums

    # Of the attribute being tried:
    cdef double* groups  # the sums of LEFT, RIGHT and MISSING
    cdef double* known  # the sums of the rows that have a value
    cdef double* by_label  # the sums of each label
    cdef Py_ssize_t label_capacity
    cdef bint any_missing
    cdef double mean  # of all rows

    cdef double best_score, threshold  # of the best stump so far
    cdef Py_ssize_t attribute
    cdef double[:, ::1] outcomes  # by group: its probabilities or mean

    def __init__(self, Sample sample, outcomes):
        cdef Py_ssize_t place
        sample.adapt_to_units()
        self.sample = sample
        self.outcomes = outcomes
        cdef Row* rows = <Row*>self.allocate(sample.size, sizeof(Row))
        sample.copy_rows(rows)
        self.sort_buffers = new_sort_buffers(self, sample.size)
        self.order = <int32_t*>self.allocate(sample.size, sizeof(int32_t))
        self.ranks = <uint32_t*>self.allocate(sample.size, sizeof(uint32_t))
        for place in range(sample.size):
            self.order[place] = <int32_t>place
        self.ordered = OrderedRows(
            rows=rows, order=self.order, ranks=self.ranks, count=sample.size, known=0
        )
        self.has_classes = sample.class_count > 0
        self.width = sizeof(Moments) // sizeof(double)
        if self.has_classes:
            self.search = EntropySearch(sample)
            self.search.enter(rows, sample.size)
            self.width = self.search.classes
        self.groups = <double*>self.allocate(3 * self.width, sizeof(double))
        self.known = <double*>self.allocate(self.width, sizeof(double))
        self.best_score = DBL_MAX
        self.attribute = -1

    def __dealloc__(self):
        free(self.by_label)

    cdef int run(self) except -1 nogil:
        cdef Py_ssize_t attribute
        cdef const Column* column
        for attribute in range(self.sample.width):
            if attribute == self.sample.class_index:
                continue
            column = &self.sample.columns[attribute]
            look_up_ranks(&self.ordered, column)
            self._add_up(column)
            if self.attribute < 0:  # the answer, should no attribute have a feature
                self.attribute = attribute
                self._keep_outcomes()
            if column.is_nominal:
                self._try_labels(attribute)
            else:
                self._try_cuts(attribute)
        return 0

    cdef int _add_up(self, const Column* column) except -1 nogil:
        """Start with every known row on the right."""
        cdef Py_ssize_t width = self.width, labels = column.size if column.is_nominal else 0
        cdef Py_ssize_t place, label
        cdef Moments everything = no_moments()
        cdef const Row* row
        cdef double* sums
        reserve(&self.by_label, &self.label_capacity, labels * width + 1, sizeof(double))
        memset(self.by_label, 0, labels * width * sizeof(double))
        memset(self.groups, 0, 3 * width * sizeof(double))
        memset(self.known, 0, width * sizeof(double))
        self.any_missing = False
        for place in range(self.ordered.count):
            row = row_at(&self.ordered, place)
            if self.ranks[place] == column.size:
                sums = self.groups + MISSING * width
                self.any_missing = True
            else:
                sums = self.by_label + self.ranks[place] * width if labels else self.known
            if self.has_classes:
                sums[self.search.codes[<Py_ssize_t>row.target]] += row.weight
            else:
                add_target(<Moments*>sums, row.target, row.weight)
                add_target(&everything, row.target, row.weight)
        self.mean = everything.total / everything.weight if everything.weight > 0 else 0
        for label in range(labels):
            for place in range(width):
                self.known[place] += self.by_label[label * width + place]
        memcpy(self.groups + RIGHT * width, self.known, width * sizeof(double))
        return 0

    cdef void _try_labels(self, Py_ssize_t attribute) noexcept nogil:
        cdef Py_ssize_t width = self.width, label, place
        for label in range(self.sample.columns[attribute].size):
            for place in range(width):
                self.groups[place] = self.by_label[label * width + place]
                self.groups[RIGHT * width + place] = self.known[place] - self.groups[place]
            self._offer(attribute, label)

    cdef void _try_cuts(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self.sample.columns[attribute]
        cdef Py_ssize_t place
        cdef double low, high, middle
        self._sort(attribute)
        self.ordered.known = count_known(self.ranks, self.ordered.count, column.size)
        if self.has_classes:
            self.search.screen(&self.ordered)
            place = self.search.best_cut(&self.ordered, self.groups, 3, by_gain=False)
        else:
            place = least_squares_cut(&self.ordered, <Moments*>self.groups, 3, True)
        if place:
            low = self.sample.value(column, row_at(&self.ordered, place - 1).row)
            high = self.sample.value(column, row_at(&self.ordered, place).row)
            middle = (low + high) / 2
            self._offer(attribute, middle if low <= middle < high else low)

    cdef void _sort(self, Py_ssize_t attribute) noexcept nogil:
        cdef size_t size = self.ordered.count * sizeof(int32_t)
        if self.sorts is not None and self.sorts[attribute, 0] >= 0:
            memcpy(self.order, &self.sorts[attribute, 0], size)
            look_up_ranks(&self.ordered, &self.sample.columns[attribute])
            return
        sort_as_weka(self.ranks, self.order, self.ordered.count, &self.sort_buffers)
        if self.sorts is not None:
            memcpy(&self.sorts[attribute, 0], self.order, size)

    cdef void _offer(self, Py_ssize_t attribute, double threshold) noexcept nogil:
        cdef double score
        if self.has_classes:
            score = branch_entropy(self.groups, 3, self.width)
        else:
            score = branch_sum_of_squares(<Moments*>self.groups, 3)
        if score < self.best_score:
            self.best_score, self.attribute, self.threshold = score, attribute, threshold
            self._keep_outcomes()

    cdef void _keep_outcomes(self) noexcept nogil:
        if self.has_classes:
            self._keep_probabilities()
        else:
            self._keep_means()

    cdef void _keep_probabilities(self) noexcept nogil:
        """An empty group borrows from the missing rows, and they from the known ones."""
        cdef Py_ssize_t width = self.width, group, code
        cdef const double* missing = self.groups + MISSING * width
        cdef const double* sums
        cdef double total
        if not self.any_missing or sum_of(missing, width) == 0:
            missing = self.known
        for group in range(3):
            sums = self.groups + group * width
            if group == MISSING or sum_of(sums, width) == 0:
                sums = missing
            total = sum_of(sums, width)
            for code in range(width):
                self.outcomes[group, self.search.labels[code]] = sums[code] / total if total else 0

    cdef void _keep_means(self) noexcept nogil:
        cdef const Moments* groups = <Moments*>self.groups
        cdef Py_ssize_t group
        cdef double mean
        for group in range(3):
            mean = self.mean
            if groups[group].weight > 0:
                mean = groups[group].total / groups[group].weight
            self.outcomes[group, 0] = mean + self.sample.origin if self.sample.origin else mean


def best_stump(data, sorts=None):
    """The attribute, the threshold or label, and the probabilities or mean of each group."""
    outcomes = np.zeros((3, data.header.outputs))
    cdef _Search search = _Search(Sample(data), outcomes)
    search.sorts = sorts
    with nogil:
        search.run()
    return search.attribute, search.threshold, outcomes
