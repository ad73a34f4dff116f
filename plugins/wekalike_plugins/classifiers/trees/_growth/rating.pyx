"""The gain of splitting rows on one attribute, added up in the order in which they come.

Known rows make the table and the branches' shares. Each row that misses the attribute is then
added to every branch by its share, and the gain is that of the completed table.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._growth.cuts cimport least_scatter_cut, row_at
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport (
    add_moments,
    add_target,
    branch_entropy,
    branch_scatter,
    class_entropy,
    no_moments,
    scatter,
    sum_of,
)
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    free_split,
    shape_split,
    threshold_between,
)
from wekalike_plugins.classifiers.trees._ranks.columns cimport rank_at
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve


cdef void _share_out(Split* split, bint tolerant) noexcept nogil:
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


cdef inline void _add_up(
    const Lineup* lineup,
    const Column** columns,
    Py_ssize_t lanes,
    const int32_t* codes,
    Py_ssize_t classes,
    double** tables,
) noexcept nogil:
    cdef Py_ssize_t place, lane, code
    cdef Row row
    for place in range(lineup.count):
        row = row_at(lineup, place)[0]
        code = codes[<Py_ssize_t>row.target]
        for lane in range(lanes):
            tables[lane][rank_at(columns[lane], row.row) * classes + code] += row.weight


cdef class Rater:
    def __dealloc__(self):
        free_split(&self.split)

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        """Turn to the node that has these rows."""

    cdef double rate(
        self, const Column* column, const Lineup* lineup, double to_beat
    ) except? -1 nogil:
        """Fill `split` and return its gain; or return 0 if that must be below `to_beat`."""
        with gil:
            raise NotImplementedError()


@cython.final
cdef class ClassRater(Rater):
    """Information gain."""

    def __init__(self, Sample sample, bint as_random_tree):
        self.cutter = EntropyCutter(sample)
        self.as_random_tree = as_random_tree

    def __dealloc__(self):
        free(self.cells)

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t place
        cdef double weight = 0
        for place in range(count):
            weight += rows[place].weight
        self.node_weight = weight
        self.cutter.number_classes(rows, count)

    cdef double rate(
        self, const Column* column, const Lineup* lineup, double to_beat
    ) except? -1 nogil:
        """For a numeric attribute. Nominal ones go to `tabulate` and then to `rate_labels`."""
        cdef Split* split = &self.split
        cdef Py_ssize_t classes = self.cutter.classes, place
        cdef const Row* row
        shape_split(split, column, classes)
        cdef double* table = <double*>memset(split.table, 0, 2 * classes * sizeof(double))
        for place in range(lineup.known):
            row = row_at(lineup, place)
            table[classes + self.cutter.codes[<Py_ssize_t>row.target]] += row.weight
        # Rows that are shared out add weight and no information.
        if self.cutter.screen(lineup, table, 2) < to_beat * self.node_weight:
            return 0
        place = self.cutter.settle(lineup, table, 2, class_entropy(table, 2, classes))
        if place == 0:
            return 0
        split.threshold = threshold_between(column, lineup.ranks[place - 1], lineup.ranks[place])
        _weigh_branches(split)
        _share_out(split, self.as_random_tree)
        for place in range(lineup.known, lineup.count):
            self._share(row_at(lineup, place))
        return self._gain()

    cdef int tabulate(
        self, const Column** columns, Py_ssize_t lanes, const Lineup* lineup
    ) except -1 nogil:
        """Add up the rows by the labels of up to `LANES` attributes. It needs no ranks."""
        cdef Py_ssize_t classes = self.cutter.classes, cells = 0, lane
        for lane in range(lanes):
            cells += (columns[lane].size + 1) * classes
        reserve(&self.cells, &self.cell_capacity, cells, sizeof(double))
        self.tables[0] = <double*>memset(self.cells, 0, cells * sizeof(double))
        for lane in range(1, lanes):
            self.tables[lane] = self.tables[lane - 1] + (columns[lane - 1].size + 1) * classes
        # With a constant count, the compiler unrolls the lanes.
        if lanes == LANES:
            _add_up(lineup, columns, LANES, self.cutter.codes, classes, self.tables)
        elif lanes == 2:
            _add_up(lineup, columns, 2, self.cutter.codes, classes, self.tables)
        else:
            _add_up(lineup, columns, 1, self.cutter.codes, classes, self.tables)
        return 0

    cdef double rate_labels(
        self, const Column* column, const Lineup* lineup, Py_ssize_t lane
    ) except? -1 nogil:
        cdef Split* split = &self.split
        cdef Py_ssize_t classes = self.cutter.classes, cells = column.size * classes, place
        cdef const Row* row
        shape_split(split, column, classes)
        memcpy(split.table, self.tables[lane], cells * sizeof(double))
        _weigh_branches(split)
        _share_out(split, self.as_random_tree)
        if sum_of(self.tables[lane] + cells, classes) != 0:
            for place in range(lineup.count):
                row = row_at(lineup, place)
                if rank_at(column, row.row) == column.size:
                    self._share(row)
        return self._gain()

    cdef void _share(self, const Row* row) noexcept nogil:
        cdef double* cell = self.split.table + self.cutter.codes[<Py_ssize_t>row.target]
        cdef Py_ssize_t branch
        for branch in range(self.split.branch_count):
            cell[branch * self.cutter.classes] += self.split.branches[branch].share * row.weight

    cdef double _gain(self) noexcept nogil:
        cdef Split* split = &self.split
        split.labels = self.cutter.labels
        _weigh_branches(split)
        cdef double before = class_entropy(split.table, split.branch_count, split.label_count)
        return before - branch_entropy(split.table, split.branch_count, split.label_count)


@cython.final
cdef class NumberRater(Rater):
    """The fall in the weighted sum of squared errors."""

    def __init__(self, bint as_random_tree):
        self.as_random_tree = as_random_tree

    def __dealloc__(self):
        free(self.moments)

    cdef double rate(
        self, const Column* column, const Lineup* lineup, double to_beat
    ) except? -1 nogil:
        cdef Split* split = &self.split
        cdef Py_ssize_t first_missing = lineup.count, place, branch
        cdef const uint32_t* ranks = lineup.ranks
        cdef const Row* row
        cdef const Moments* source
        cdef Moments totals = no_moments()
        shape_split(split, column, 1)
        reserve(&self.moments, &self.capacity, split.branch_count, sizeof(Moments))
        memset(self.moments, 0, split.branch_count * sizeof(Moments))
        if column.is_nominal:
            for place in range(lineup.count):
                row = row_at(lineup, place)
                if ranks[place] == column.size:
                    first_missing = min(first_missing, place)
                else:
                    add_target(&self.moments[ranks[place]], row.target, row.weight)
            for branch in range(split.branch_count):
                add_moments(&totals, &self.moments[branch])
        else:
            first_missing = lineup.known
            for place in range(lineup.known):
                row = row_at(lineup, place)
                add_target(&totals, row.target, row.weight)
            self.moments[1] = totals
            place = least_scatter_cut(lineup, self.moments, 2, False)
            if place == 0:
                return 0
            split.threshold = threshold_between(column, ranks[place - 1], ranks[place])
        for branch in range(split.branch_count):
            split.branches[branch].weight = self.moments[branch].weight
        _share_out(split, False)
        for place in range(first_missing, lineup.count):
            # WEKA's RandomTree also shares out the known rows that follow a missing one.
            if ranks[place] == column.size or self.as_random_tree:
                self._spread(row_at(lineup, place), &totals)
        for branch in range(split.branch_count):
            split.branches[branch].weight = self.moments[branch].weight
            source = &self.moments[branch] if self.moments[branch].weight > 0 else &totals
            split.table[branch] = source.total / source.weight
        return scatter(&totals) - branch_scatter(self.moments, split.branch_count)

    cdef void _spread(self, const Row* row, Moments* totals) noexcept nogil:
        cdef Py_ssize_t branch
        cdef double share
        for branch in range(self.split.branch_count):
            share = self.split.branches[branch].share
            self.moments[branch].weight += share * row.weight
            self.moments[branch].total += (share * row.target) * row.weight
            self.moments[branch].squares += ((share * row.target) * row.target) * row.weight
        add_target(totals, row.target, row.weight)
