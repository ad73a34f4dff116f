"""Splitters that keep WEKA's order of rows, on which sums of fractions depend."""

cimport cython
from libc.math cimport floor
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from wekalike.native.memory cimport reserve
from wekalike_plugins.classifiers.trees._growth.criterion cimport (
    Criterion,
    InformationGain,
    SquaredError,
)
from wekalike_plugins.classifiers.trees._growth.cuts cimport (
    OrderedRows,
    count_known,
    look_up_ranks,
    row_at,
)
from wekalike_plugins.classifiers.trees._growth.moments cimport Moments, add_target, no_moments
from wekalike_plugins.classifiers.trees._growth.row_stack cimport RowStack
from wekalike_plugins.classifiers.trees._growth.sample cimport Row, Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    LANES,
    Branch,
    Feature,
    Range,
    Splitter,
    cut_between,
    improves_on,
)
from wekalike_plugins.common.ranks.columns cimport Column, rank_at
from wekalike_plugins.common.ranks.sorting cimport sort_by_rank
from wekalike_plugins.common.ranks.weka_order cimport SortBuffers, new_sort_buffers, sort_as_weka
from wekalike_plugins.common.tree.builder cimport ClassWeight

from wekalike.plugin import require_memory

cdef enum:
    FEW_ROWS = 32  # up to this many, a radix sort does not pay


cdef void _count_up(int32_t* order, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(count):
        order[place] = <int32_t>place


cdef bint _varies(const Column* column, const Row* rows, Py_ssize_t count) noexcept nogil:
    cdef uint32_t first = rank_at(column, rows[0].row)
    cdef Py_ssize_t place
    for place in range(1, count):
        if rank_at(column, rows[place].row) != first:
            return True
    return False


cdef bint _has_exact_sums(Sample sample) noexcept nogil:
    """Whether weights and targets are whole, and the sums of their products fit a double."""
    cdef double total = 0, weight, target
    cdef Py_ssize_t place
    for place in range(sample.size):
        weight, target = sample.weights[place], sample.targets[place]
        if weight != floor(weight) or target != floor(target):
            return False
        total += weight * (1 + target * target)
    return total < 2.0 ** 52


cdef class _OrderedSplitter(Splitter):
    cdef RowStack stack
    cdef Criterion criterion
    cdef int32_t* order  # of the node's range of the stack
    cdef uint32_t* ranks  # in that order
    cdef OrderedRows ordered
    cdef SortBuffers sort_buffers

    def __init__(self, Sample sample, bint as_random_tree):
        Splitter.__init__(self, sample)
        self.stack = RowStack(sample)
        if sample.class_count:
            self.criterion = InformationGain(sample, as_random_tree)
        else:
            self.criterion = SquaredError(sample, as_random_tree)
        self.sort_buffers = new_sort_buffers(self, sample.capacity)
        self.order = <int32_t*>self.allocate(sample.capacity, sizeof(int32_t))
        self.ranks = <uint32_t*>self.allocate(sample.capacity, sizeof(uint32_t))
        self.ordered.ranks = self.ranks

    cdef int start(self) except -1 nogil:
        self.stack.refill()
        return 0

    cdef int enter(self, Range node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil:
        Splitter.enter(self, node, weights, count)
        _count_up(self.order, node.count)
        self.ordered.rows = self.stack.rows + node.start
        self.ordered.order = self.order
        self.ordered.count = node.count
        self.criterion.enter(self.ordered.rows, node.count)
        return 0

    cdef int evaluate(self, const Feature* features, Py_ssize_t count) except -1 nogil:
        """Nominal attributes move no rows, so those that follow each other can go together."""
        cdef Feature[LANES] together
        cdef Py_ssize_t lanes = 0, number
        cdef const Column* column
        for number in range(count):
            column = &self.sample.columns[features[number].attribute]
            if column.is_nominal and not _varies(
                column, self.stack.rows + self.node.start, self.node.count
            ):
                continue
            if lanes == LANES or (lanes and not column.is_nominal):
                self._evaluate_nominal(together, lanes)
                lanes = 0
            if column.is_nominal and self.sample.class_count:
                together[lanes] = features[number]
                lanes += 1
            else:
                self._evaluate_one(features[number])
        return self._evaluate_nominal(together, lanes) if lanes else 0

    cdef int _evaluate_one(self, Feature feature) except -1 nogil:
        cdef const Column* column = &self.sample.columns[feature.attribute]
        self._order_by(feature.attribute)
        if not column.is_nominal:
            self.ordered.known = count_known(self.ranks, self.node.count, column.size)
        cdef double to_beat = max(self.best.gain, self.sample.least_gain)
        self._keep(feature, self.criterion.evaluate(column, &self.ordered, to_beat))
        return 0

    cdef int _evaluate_nominal(self, const Feature* features, Py_ssize_t lanes) except -1 nogil:
        cdef const Column* columns[LANES]
        cdef Py_ssize_t lane
        cdef double gain
        for lane in range(lanes):
            columns[lane] = &self.sample.columns[features[lane].attribute]
        self.ordered.rows, self.ordered.order = self.stack.rows + self.node.start, self.order
        (<InformationGain>self.criterion).tabulate(columns, lanes, &self.ordered)
        for lane in range(lanes):
            gain = (<InformationGain>self.criterion).evaluate_labels(
                columns[lane], &self.ordered, lane, self.best.gain
            )
            self._keep(features[lane], gain)
        return 0

    cdef void _keep(self, Feature feature, double gain) noexcept nogil:
        """Take over the criterion's split, if it is the best so far."""
        if improves_on(&self.best, feature, gain, self.sample.least_gain):
            self.best, self.criterion.split = self.criterion.split, self.best
            self.best.gain, self.best.feature = gain, feature

    cdef int apply_split(self) except -1 nogil:
        cdef const Column* column = &self.sample.columns[self.best.feature.attribute]
        cdef uint32_t high_rank = 0
        if not column.is_nominal:
            high_rank = rank_at(column, self.best.high_row)
            cut_between(
                &self.best,
                self.sample.value(column, self.best.low_row),
                self.sample.value(column, self.best.high_row),
            )
        self.stack.route(self.node, self.order, &self.best, high_rank)
        return self.stack.partition(&self.best)

    cdef void _order_by(self, Py_ssize_t attribute) noexcept nogil:
        """Set `ordered` to the attribute's order. This one leaves the rows as they are."""
        look_up_ranks(&self.ordered, &self.sample.columns[attribute])


@cython.final
cdef class ResortingSplitter(_OrderedSplitter):
    """RandomTree's order: each numeric attribute sorts what the last one left."""

    cdef bint has_missing  # in any column
    cdef bint order_is_free  # whether every sum is exact, so that a faster sort will do
    cdef bint* has_ties  # by attribute: whether a node has met one

    def __init__(self, Sample sample):
        _OrderedSplitter.__init__(self, sample, as_random_tree=True)
        self.has_ties = <bint*>self.allocate_zeros(sample.width, sizeof(bint))
        self.has_missing = any([sample.columns[each].has_missing for each in range(sample.width)])

    cdef int start(self) except -1 nogil:
        self.order_is_free = not self.has_missing and _has_exact_sums(self.sample)
        return _OrderedSplitter.start(self)

    cdef Moments moments(self) noexcept nogil:
        cdef Moments moments = no_moments()
        cdef Py_ssize_t place
        for place in range(self.node.count):
            add_target(&moments, self.ordered.rows[place].target, self.ordered.rows[place].weight)
        return moments

    cdef void _order_by(self, Py_ssize_t attribute) noexcept nogil:
        _OrderedSplitter._order_by(self, attribute)
        cdef const Column* column = &self.sample.columns[attribute]
        if column.is_nominal:
            return
        if self.node.count > FEW_ROWS:
            if self.order_is_free:
                self._radix_sort(column)
                return
            if not self.has_ties[attribute]:
                if self._sort_if_distinct(column):
                    return
                self.has_ties[attribute] = True
        sort_as_weka(self.ranks, self.order, self.node.count, &self.sort_buffers)

    cdef void _radix_sort(self, const Column* column) noexcept nogil:
        sort_by_rank(
            self.ranks,
            self.order,
            self.node.count,
            column.size,
            <uint32_t*>self.sort_buffers.left_stops,
            self.sort_buffers.right_stops,
        )

    cdef bint _sort_if_distinct(self, const Column* column) noexcept nogil:
        """Without ties, all sorts agree. Return false, with nothing moved, if there is one."""
        cdef Py_ssize_t size = self.node.count * sizeof(int32_t), place
        cdef int has_tie = False
        memcpy(self.sort_buffers.pairs, self.order, size)
        self._radix_sort(column)
        for place in range(1, self.node.count):
            has_tie |= self.ranks[place] == self.ranks[place - 1]
        if has_tie:
            memcpy(self.order, self.sort_buffers.pairs, size)
            look_up_ranks(&self.ordered, column)
        return not has_tie


cdef struct SortedPlaces:  # a stack that runs parallel to the rows'
    int32_t* places
    Py_ssize_t capacity


@cython.final
cdef class PresortedSplitter(_OrderedSplitter):
    """REPTree's order: each numeric attribute is sorted once, and children filter its list."""

    cdef SortedPlaces* lists  # by attribute
    cdef Py_ssize_t width
    cdef Row* rows_by_place  # the node's rows, by their place in the sample
    cdef int32_t* routes_by_place  # and the branch that each takes

    def __init__(self, Sample sample):
        require_memory(4.0 * sample.capacity * sample.width, "Sorting every attribute for REPTree")
        _OrderedSplitter.__init__(self, sample, as_random_tree=False)
        self.lists = <SortedPlaces*>self.allocate_zeros(sample.width, sizeof(SortedPlaces))
        self.width = sample.width
        self.rows_by_place = <Row*>self.allocate(sample.capacity, sizeof(Row))
        self.routes_by_place = <int32_t*>self.allocate(sample.capacity, sizeof(int32_t))

    def __dealloc__(self):
        cdef Py_ssize_t attribute
        for attribute in range(self.width):
            free(self.lists[attribute].places)

    cdef int start(self) except -1 nogil:
        cdef Py_ssize_t size = self.sample.size, attribute, place
        cdef const Column* column
        cdef SortedPlaces* listed
        for attribute in range(self.width):
            column, listed = &self.sample.columns[attribute], &self.lists[attribute]
            if attribute == self.sample.class_index or column.is_nominal:
                continue
            reserve(&listed.places, &listed.capacity, size, sizeof(int32_t))
            _count_up(listed.places, size)
            for place in range(size):
                self.ranks[place] = rank_at(column, <int32_t>self.sample.rows[place])
            sort_as_weka(self.ranks, listed.places, size, &self.sort_buffers)
        return _OrderedSplitter.start(self)

    cdef int enter(self, Range node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil:
        cdef const Row* rows = self.stack.rows + node.start
        cdef Py_ssize_t place
        for place in range(node.count):
            self.rows_by_place[rows[place].place] = rows[place]
        return _OrderedSplitter.enter(self, node, weights, count)

    cdef Moments moments(self) noexcept nogil:
        """In the order of the first attribute, and so with the rows that miss it last."""
        cdef Py_ssize_t attribute = 1 if self.sample.class_index == 0 else 0, place, missing
        cdef uint32_t missing_rank = self.sample.columns[attribute].size
        cdef Moments moments = no_moments()
        cdef const Row* row
        self._order_by(attribute)
        for missing in range(2):
            for place in range(self.node.count):
                if (self.ranks[place] == missing_rank) == missing:
                    row = row_at(&self.ordered, place)
                    add_target(&moments, row.target, row.weight)
        return moments

    cdef void _order_by(self, Py_ssize_t attribute) noexcept nogil:
        if self.lists[attribute].places:
            self.ordered.rows = self.rows_by_place
            self.ordered.order = self.lists[attribute].places + self.node.start
        else:
            self.ordered.rows = self.stack.rows + self.node.start
            self.ordered.order = self.order
        _OrderedSplitter._order_by(self, attribute)

    cdef int apply_split(self) except -1 nogil:
        cdef Py_ssize_t place, attribute
        _OrderedSplitter.apply_split(self)
        for place in range(self.node.count):
            self.routes_by_place[self.stack.routed[place].place] = self.stack.routes[place]
        for attribute in range(self.width):
            if self.lists[attribute].places:
                self._filter(&self.lists[attribute])
        return 0

    cdef int _filter(self, SortedPlaces* listed) except -1 nogil:
        cdef Branch* branches = self.best.branches
        cdef Py_ssize_t branch_count = self.best.branch_count, number, route, shared
        cdef Py_ssize_t end = branches[0].rows.start + branches[0].rows.count
        cdef int32_t place
        memcpy(self.order, listed.places + self.node.start, self.node.count * sizeof(int32_t))
        reserve(&listed.places, &listed.capacity, end, sizeof(int32_t))
        for number in range(branch_count):
            branches[number].rows.count = 0
        for number in range(self.node.count):
            place = self.order[number]
            route = self.routes_by_place[place]
            if route != branch_count:
                _append(listed.places, &branches[route].rows, place)
                continue
            for shared in range(self.stack.shared_count):
                _append(listed.places, &branches[self.stack.shared_branches[shared]].rows, place)
        return 0


cdef inline void _append(int32_t* places, Range* span, int32_t place) noexcept nogil:
    places[span.start + span.count] = place
    span.count += 1
