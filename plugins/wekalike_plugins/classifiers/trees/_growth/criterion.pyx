"""The gain of splitting rows on one attribute, added up in the order in which they come.

Known rows make the table and the branches' shares. Each row that misses the attribute is then
added to every branch by its share, and the gain is that of the completed table.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace, reserve
from wekalike.native.simd cimport simd_level
from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._growth.cuts cimport least_squares_cut, row_at
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    add_moments,
    add_target,
    branch_sum_of_squares,
    no_moments,
    sum_of,
    sum_of_squares,
)
from wekalike_plugins.classifiers.trees._growth.splitter cimport free_split, size_split
from wekalike_plugins.classifiers.trees._growth.tables cimport (
    fill_tables,
    table_size,
    weigh_known_rows,
)
from wekalike_plugins.common.entropy cimport branch_entropy, class_entropy
from wekalike_plugins.common.ranks.columns cimport rank_at

cdef double ROUNDING = 1e-8  # far above what the order of the sums can do to an entropy


cdef void _set_shares(Split* split, bint tolerant) noexcept nogil:
    """Turn the branches' known weights into shares, which are equal if there is no weight."""
    cdef double total = 0
    cdef Py_ssize_t branch
    for branch in range(split.branch_count):
        total += split.branches[branch].weight
    cdef bint weightless = about_equal(total, 0) if tolerant else not total > 0
    for branch in range(split.branch_count):
        if weightless:
            split.branches[branch].share = 1.0 / split.branch_count
        else:
            split.branches[branch].share = split.branches[branch].weight / total


cdef void _weigh_branches(Split* split) noexcept nogil:
    cdef Py_ssize_t branch, classes = split.label_count
    for branch in range(split.branch_count):
        split.branches[branch].weight = sum_of(split.table + branch * classes, classes)


cdef inline void _share_row(Split* split, Py_ssize_t code, double weight) noexcept nogil:
    cdef double* cell = split.table + code
    cdef Py_ssize_t branch
    for branch in range(split.branch_count):
        cell[branch * split.label_count] += split.branches[branch].share * weight


cdef class Criterion(Workspace):
    def __init__(self, Sample sample, bint as_random_tree):
        self.sample = sample
        self.as_random_tree = as_random_tree

    def __dealloc__(self):
        free_split(&self.split)

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        """Turn to the node that has these rows."""

    cdef void _cut_at(self, const OrderedRows* ordered, Py_ssize_t place) noexcept nogil:
        self.split.low_row = row_at(ordered, place - 1).row
        self.split.high_row = row_at(ordered, place).row

    cdef double evaluate(
        self, const Column* column, const OrderedRows* ordered, double to_beat
    ) except? -1 nogil:
        """Fill `split` and return its gain; or return 0 if that must be below `to_beat`."""
        with gil:
            raise NotImplementedError()


@cython.final
cdef class InformationGain(Criterion):
    """Information gain."""

    def __init__(self, Sample sample, bint as_random_tree):
        Criterion.__init__(self, sample, as_random_tree)
        self.search = EntropySearch(sample)
        self.tables.codes, self.tables.level = self.search.codes, simd_level()
        self.missing = <int32_t*>self.allocate(sample.capacity, sizeof(int32_t))

    def __dealloc__(self):
        free(self.cells)

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        self.node_entropy = 0
        self.search.enter(rows, count)
        self.tables.classes = self.search.classes

    cdef double evaluate(
        self, const Column* column, const OrderedRows* ordered, double to_beat
    ) except? -1 nogil:
        """For a numeric attribute. Nominal ones go to `tabulate` and then to `evaluate_labels`."""
        cdef Split* split = &self.split
        cdef Py_ssize_t classes = self.search.classes, place
        cdef const Row* row
        # Rows that are shared out add weight and no information.
        if self.search.screen(ordered) < to_beat * self.search.weight:
            return 0
        size_split(split, column, classes)
        cdef double* table = <double*>memset(split.table, 0, classes * sizeof(double))
        weigh_known_rows(&self.tables, ordered, table + classes)
        place = self.search.best_cut(ordered, table, 2, by_gain=True)
        if place == 0:
            return 0
        self._cut_at(ordered, place)
        _weigh_branches(split)
        _set_shares(split, self.as_random_tree)
        for place in range(ordered.known, ordered.count):
            row = row_at(ordered, place)
            _share_row(split, self.search.codes[<Py_ssize_t>row.target], row.weight)
        return self._gain(to_beat)

    cdef int tabulate(
        self, const Column** columns, Py_ssize_t lanes, const OrderedRows* ordered
    ) except -1 nogil:
        """Add up the rows by the labels of up to `LANES` attributes. It needs no ranks."""
        cdef Tables* tables = &self.tables
        cdef Py_ssize_t classes = self.search.classes, cells = 0, lane
        for lane in range(lanes):
            tables.columns[lane] = columns[lane]
            cells += table_size(columns[lane], classes)
        reserve(&self.cells, &self.cell_capacity, cells, sizeof(double))
        tables.cells[0] = <double*>memset(self.cells, 0, cells * sizeof(double))
        for lane in range(1, lanes):
            tables.cells[lane] = tables.cells[lane - 1] + table_size(columns[lane - 1], classes)
        fill_tables(tables, lanes, ordered)
        return 0

    cdef double evaluate_labels(
        self, const Column* column, const OrderedRows* ordered, Py_ssize_t lane, double to_beat
    ) except? -1 nogil:
        cdef Split* split = &self.split
        cdef Py_ssize_t classes = self.search.classes, cells = column.size * classes
        size_split(split, column, classes)
        memcpy(split.table, self.tables.cells[lane], cells * sizeof(double))
        _weigh_branches(split)
        _set_shares(split, self.as_random_tree)
        if sum_of(self.tables.cells[lane] + cells, classes) != 0:
            self._share_missing(column, ordered)
        return self._gain(to_beat)

    cdef void _share_missing(self, const Column* column, const OrderedRows* ordered) noexcept nogil:
        cdef Column local = column[0]
        cdef int32_t* missing = self.missing
        cdef Py_ssize_t count = 0, place
        cdef const Row* row
        for place in range(ordered.count):
            missing[count] = <int32_t>place
            count += rank_at(&local, row_at(ordered, place).row) == local.size
        for place in range(count):
            row = row_at(ordered, missing[place])
            _share_row(&self.split, self.search.codes[<Py_ssize_t>row.target], row.weight)

    cdef double _gain(self, double to_beat) noexcept nogil:
        cdef Split* split = &self.split
        cdef double after = branch_entropy(split.table, split.branch_count, split.label_count)
        # Every completed table has the node's class weights, up to rounding.
        if 0 < self.node_entropy < after + to_beat - ROUNDING:
            return 0
        self.node_entropy = class_entropy(split.table, split.branch_count, split.label_count)
        split.labels = self.search.labels
        _weigh_branches(split)
        return self.node_entropy - after


@cython.final
cdef class SquaredError(Criterion):
    """The fall in the weighted sum of squared errors."""

    def __dealloc__(self):
        free(self.moments)

    cdef double evaluate(
        self, const Column* column, const OrderedRows* ordered, double to_beat
    ) except? -1 nogil:
        cdef Split* split = &self.split
        cdef Py_ssize_t first_missing = ordered.count, place, branch
        cdef const uint32_t* ranks = ordered.ranks
        cdef const Row* row
        cdef const Moments* source
        cdef Moments totals = no_moments()
        size_split(split, column, 1)
        reserve(&self.moments, &self.capacity, split.branch_count, sizeof(Moments))
        memset(self.moments, 0, split.branch_count * sizeof(Moments))
        if column.is_nominal:
            for place in range(ordered.count):
                row = row_at(ordered, place)
                if ranks[place] == column.size:
                    first_missing = min(first_missing, place)
                else:
                    add_target(&self.moments[ranks[place]], row.target, row.weight)
            for branch in range(split.branch_count):
                add_moments(&totals, &self.moments[branch])
        else:
            first_missing = ordered.known
            for place in range(ordered.known):
                row = row_at(ordered, place)
                add_target(&totals, row.target, row.weight)
            self.moments[1] = totals
            place = least_squares_cut(ordered, self.moments, 2, False)
            if place == 0:
                return 0
            if ordered.known == ordered.count and self._gain(&totals) < to_beat:
                return 0
            self._cut_at(ordered, place)
        for branch in range(split.branch_count):
            split.branches[branch].weight = self.moments[branch].weight
        _set_shares(split, False)
        for place in range(first_missing, ordered.count):
            if ranks[place] == column.size:
                self._add_missing(row_at(ordered, place), &totals)
        for branch in range(split.branch_count):
            split.branches[branch].weight = self.moments[branch].weight
            source = &self.moments[branch] if self.moments[branch].weight > 0 else &totals
            split.table[branch] = source.total / source.weight
        return self._gain(&totals)

    cdef double _gain(self, const Moments* totals) noexcept nogil:
        return sum_of_squares(totals) - branch_sum_of_squares(self.moments, self.split.branch_count)

    cdef void _add_missing(self, const Row* row, Moments* totals) noexcept nogil:
        cdef Py_ssize_t branch
        cdef double share
        for branch in range(self.split.branch_count):
            share = self.split.branches[branch].share
            self.moments[branch].weight += share * row.weight
            self.moments[branch].total += (share * row.target) * row.weight
            self.moments[branch].squares += ((share * row.target) * row.target) * row.weight
        add_target(totals, row.target, row.weight)
