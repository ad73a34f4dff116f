"""Sends rows down trees, a block at a time.

Each test partitions the list of the rows that reach it, so no jump depends on a row's value, and
each node is read once per block. Where the lists get short, their rows *walk* on together, a step
each in turn. A row that misses a test goes down every branch as a *fraction*, which sums what the
branches give it before it passes that up. That fixes the rounding.
"""

cimport cython
from libc.math cimport NAN, isnan
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.bits cimport prefetch
from wekalike.native.memory cimport Workspace, reserve
from wekalike.native.signals cimport check_signals
from wekalike.native.simd cimport SIMD_PLAIN, simd_level
from wekalike_plugins.common.tree._block cimport Block, Item
from wekalike_plugins.common.tree.argmax cimport tolerant_argmax
from wekalike_plugins.common.tree.arrays cimport TreeArrays, arrays_of, child_of, prefetch_node
from wekalike_plugins.common.tree.nodes cimport (
    AT_MOST,
    BELOW,
    EACH_LABEL,
    EMPTY,
    LEAF,
    ONE_LABEL,
    branch_count,
    branch_of,
    is_split,
)

import numpy as np


cdef extern from "partition.h" nogil:
    Py_ssize_t partition_by_fours(
        const double* values,
        double threshold,
        bint or_equal,
        const uint32_t* items,
        Py_ssize_t count,
        uint32_t* moved,
        Py_ssize_t free_places,
        Py_ssize_t* seconds,
    )

cdef enum:
    FEW_ITEMS = 32  # up to this many, a partition costs more to start than it saves
    MOST_TOTALS = 1 << 20  # of a block: rows times classes
    FRACTIONS_PER_ROW = 8  # of a block; a list that could need more is taken in halves
    AHEAD = 8  # walks, whose leaves are fetched early
    CLOSE = -1  # in place of a node: pass the sums of these fractions up


cdef struct Root:
    TreeArrays tree  # which may hold several trees
    int32_t node


cdef struct Fraction:  # a row that goes down every branch of a test
    Item source  # what missed the test
    double factor  # of what the leaves give it, in the branch that is being visited


cdef struct Walk:  # a whole row that goes on without a list
    const double* cells  # its `Block.row`
    int32_t node  # where it is
    uint32_t row  # in the block


cdef struct Visit:  # of a node, by a list of items
    int32_t node
    int32_t parent  # whose class weights an empty leaf answers with
    uint32_t start  # of its items, or of the fractions to close
    uint32_t count  # with the fractions
    uint32_t gap  # where the items of the fractions are yet to be written
    uint32_t first_fraction  # of those that missed the parent's test
    uint32_t fractions  # how many they are


cdef inline int32_t _stop_of(
    const TreeArrays* tree, Block block, Py_ssize_t row, int32_t node, int32_t* parent
) noexcept nogil:
    """Where one row stops: in a leaf, or at a test that it misses. `parent` follows it down."""
    cdef double value
    while is_split(tree.kinds[node]):
        value = block.at(row, tree.attributes[node])
        if isnan(value):
            break
        parent[0] = node
        node = child_of(tree, node, value)
    return node


@cython.final
cdef class _Predictor(Workspace):
    """For trees that have been built or validated for the header of the data."""

    cdef Block block
    cdef Py_ssize_t outputs  # classes, or 1 for a number
    cdef bint has_classes, has_vectors
    cdef bint shares_descend, empty_abstains  # This line and the next two: see `PredictionRule`.
    cdef double smoothing
    cdef const double[::1] node_totals

    cdef TreeArrays tree  # the one being applied
    cdef double* totals  # of the block's rows
    cdef Item* items  # in two halves; a test moves its items to the same places in the other
    cdef Visit* pending  # the last is next
    cdef Fraction* fractions  # a stack; number 0 stands for whole rows
    cdef double* sums  # a distribution for each fraction
    cdef Walk* walks  # those under way
    cdef Walk* ended  # those that have reached a leaf or missed a test
    cdef Py_ssize_t walk_count
    cdef uint32_t* ends  # by label, while a nominal test sorts its items
    cdef Py_ssize_t pending_count, pending_capacity, end_capacity
    cdef Py_ssize_t fraction_count, fraction_capacity, sum_capacity
    cdef Py_ssize_t work_done

    def __init__(self, data, rule, Py_ssize_t trees):
        target = data.header.class_attribute
        self.has_classes = target.is_nominal
        self.has_vectors = simd_level() != SIMD_PLAIN
        self.outputs = len(target.labels) if self.has_classes else 1
        self.smoothing, self.shares_descend, self.empty_abstains, self.node_totals = rule
        self.block = Block(data, trees, MOST_TOTALS // self.outputs)
        self.items = <Item*>self.allocate(2 * self.block.capacity, sizeof(Item))
        self.walks = <Walk*>self.allocate(self.block.capacity, sizeof(Walk))
        self.ended = <Walk*>self.allocate(self.block.capacity, sizeof(Walk))
        reserve(&self.fractions, &self.fraction_capacity, 1, sizeof(Fraction))
        self.fractions[0].factor, self.fraction_count = 1, 1

    def __dealloc__(self):
        free(self.pending)
        free(self.fractions)
        free(self.sums)
        free(self.ends)

    cdef int apply(self, const Root* start, double* totals) except -1 nogil:
        """Add what one tree gives the rows of the block to `totals`."""
        cdef uint32_t rows = <uint32_t>self.block.count, row
        cdef Py_ssize_t place
        cdef int32_t root = start.node, node
        self.tree, self.totals = start.tree, totals
        for row in range(rows):
            self.items[row] = Item(row=row, fraction=0)
        self.walk_count = 0
        self._push(root, root, 0, rows)
        self._visit_pending(self.block.offsets != NULL)
        self._finish_walks()
        for place in range(self.walk_count):
            if place + 2 * AHEAD < self.walk_count:
                self._prefetch_leaves(self.ended + place)
            node, row = self.ended[place].node, self.ended[place].row
            self.items[0] = Item(row=row, fraction=0)
            if self.tree.kinds[node] == LEAF:
                self._add_leaf(node, node, self.items, 1)
            else:  # It misses a test, or needs the parent of an empty leaf.
                self._push(node if is_split(self.tree.kinds[node]) else root, root, 0, 1)
                self._visit_pending(False)
        check_signals(&self.work_done, 8 * rows)
        return 0

    cdef inline void _prefetch_leaves(self, const Walk* walk) noexcept nogil:
        cdef int32_t entry = self.tree.entry_starts[walk[AHEAD].node]
        prefetch(self.tree.entry_starts + walk[2 * AHEAD].node)
        prefetch(self.tree.entry_weights + entry)
        prefetch(self.tree.entry_classes + entry)

    cdef int _visit_pending(self, bint starts_walks) except -1 nogil:
        cdef Visit visit
        while self.pending_count:
            self.pending_count -= 1
            visit = self.pending[self.pending_count]
            if visit.node == CLOSE:
                self._close_fractions(&visit)
                continue
            if visit.fractions:
                self._add_fractions(&visit)
            if not is_split(self.tree.kinds[visit.node]):
                self._add_leaf(visit.node, visit.parent, self.items + visit.start, visit.count)
                continue
            if starts_walks and visit.count <= FEW_ITEMS:
                self._start_walks(&visit)
            if visit.count == 1:
                self._descend(&visit)
            elif visit.count:
                self._split(visit.node, visit.start, visit.count)
        return 0

    cdef void _finish_walks(self) noexcept nogil:
        """All rows take one step before any takes the next, so that their loads overlap."""
        cdef TreeArrays tree = self.tree
        cdef const Py_ssize_t* offsets = self.block.offsets
        cdef Walk* walks = self.walks
        cdef Walk* ended = self.ended
        cdef Py_ssize_t count = self.walk_count, kept, place
        cdef bint goes_on
        cdef double value
        cdef Walk walk
        while count:
            kept = 0
            for place in range(count):
                walk = walks[place]
                value = walk.cells[offsets[tree.attributes[walk.node]]]
                goes_on = False
                if not isnan(value):
                    walk.node = child_of(&tree, walk.node, value)
                    goes_on = is_split(tree.kinds[walk.node])
                walks[kept] = ended[place - kept] = walk
                kept += goes_on
            ended += count - kept
            count = kept

    cdef inline Visit* _push(
        self, int32_t node, int32_t parent, uint32_t start, uint32_t count
    ) except NULL nogil:
        reserve(&self.pending, &self.pending_capacity, self.pending_count + 1, sizeof(Visit))
        cdef Visit* visit = &self.pending[self.pending_count]
        visit[0] = Visit(node, parent, start, count, gap=0, first_fraction=0, fractions=0)
        self.pending_count += count > 0
        return visit

    cdef inline void _start_walks(self, Visit* visit) noexcept nogil:
        """Take out the whole rows. Fractions cannot wait, since they are closed in order."""
        cdef Item* items = self.items + visit.start
        cdef Py_ssize_t kept = 0, walks = self.walk_count, place
        cdef Item item
        for place in range(visit.count):
            items[kept] = item = items[place]
            self.walks[walks] = Walk(self.block.row(item.row), visit.node, item.row)
            kept += item.fraction != 0
            walks += item.fraction == 0
        visit.count, self.walk_count = <uint32_t>kept, walks

    cdef inline int _descend(self, Visit* visit) except -1 nogil:
        """For a single item."""
        cdef const Item* item = self.items + visit.start
        cdef int32_t node = _stop_of(&self.tree, self.block, item.row, visit.node, &visit.parent)
        if is_split(self.tree.kinds[node]):
            return self._split(node, visit.start, 1)
        self._add_leaf(node, visit.parent, item, 1)
        return 0

    cdef int _split(self, int32_t node, uint32_t start, uint32_t count) except -1 nogil:
        """Partition the items of a test, and push its branches so that the first comes next."""
        cdef Py_ssize_t half = self.block.capacity, first_fraction = self.fraction_count
        if count > 1 and first_fraction + count > FRACTIONS_PER_ROW * half:
            self._push(node, node, start, count // 2)
            self._push(node, node, start + count // 2, count - count // 2)
            return 0
        reserve(&self.fractions, &self.fraction_capacity, first_fraction + count, sizeof(Fraction))
        prefetch_node(&self.tree, self.tree.first_children[node])
        cdef const Item* items = self.items + start
        cdef const double* values = self.block.column(self.tree.attributes[node], items, count)
        cdef uint32_t moved = <uint32_t>(start + half if start < half else start - half), seconds
        cdef int kind = self.tree.kinds[node]
        if kind == EACH_LABEL:
            return self._split_by_label(node, values, items, count, moved)
        # With a constant kind, the compiler leaves one comparison in the loop.
        if kind == BELOW:
            seconds = self._partition(BELOW, node, values, items, count, self.items + moved)
        elif kind == AT_MOST:
            seconds = self._partition(AT_MOST, node, values, items, count, self.items + moved)
        else:
            seconds = self._partition(ONE_LABEL, node, values, items, count, self.items + moved)
        cdef uint32_t fractions = self._open_fractions(first_fraction), gap = moved + seconds
        self._push_branch(node, 1, moved, seconds, gap, fractions)
        self._push_branch(node, 0, gap + fractions, count - seconds - fractions, gap, fractions)
        return 0

    cdef inline uint32_t _partition(
        self,
        int kind,
        int32_t node,
        const double* values,
        const Item* items,
        uint32_t count,
        Item* moved,
    ) noexcept nogil:
        """The second branch fills `moved` from its start, and the first from its end.

        Return how many take the second. Items that miss the value become fractions.
        """
        cdef double threshold = self.tree.thresholds[node], value
        cdef Py_ssize_t seconds = 0, free_places = count, start = 0, place, branch, done
        cdef bint by_fours = self.has_vectors and kind != ONE_LABEL
        while start < count:
            if by_fours and start + 8 <= count:
                done = partition_by_fours(
                    values,
                    threshold,
                    kind == BELOW,
                    <const uint32_t*>(items + start),
                    count - start,
                    <uint32_t*>(moved + seconds),
                    free_places,
                    &seconds,
                )
                start += done
                free_places -= done
            for place in range(start, min(start + 7, <Py_ssize_t>count)):
                value = values[items[place].row]
                if isnan(value):
                    self._new_fraction(items[place])
                    continue
                branch = branch_of(kind, threshold, value)
                free_places -= 1
                moved[seconds + (free_places & (branch - 1))] = items[place]
                seconds += branch
            start += 7
        return <uint32_t>seconds

    cdef int _split_by_label(
        self, int32_t node, const double* values, const Item* items, uint32_t count, uint32_t moved
    ) except -1 nogil:
        """A counting sort, last label first, which leaves the room for fractions at the end."""
        cdef Py_ssize_t labels = branch_count(EACH_LABEL, self.tree.thresholds[node]), label
        cdef Py_ssize_t first_fraction = self.fraction_count, place
        reserve(&self.ends, &self.end_capacity, labels, sizeof(uint32_t))
        cdef uint32_t* ends = <uint32_t*>memset(self.ends, 0, labels * sizeof(uint32_t))
        cdef uint32_t start = moved, fractions
        for place in range(count):
            if isnan(values[items[place].row]):
                self._new_fraction(items[place])
            else:
                ends[<Py_ssize_t>values[items[place].row]] += 1
        fractions = self._open_fractions(first_fraction)
        for label in range(labels - 1, -1, -1):
            self._push_branch(node, label, start, ends[label], start + ends[label], fractions)
            ends[label], start = start, start + ends[label]
        for place in range(count):
            if not isnan(values[items[place].row]):
                label = <Py_ssize_t>values[items[place].row]
                self.items[ends[label]] = items[place]
                ends[label] += 1
        return 0

    cdef inline int _push_branch(
        self,
        int32_t node,
        Py_ssize_t branch,
        uint32_t start,
        uint32_t count,
        uint32_t gap,
        uint32_t fractions,
    ) except -1 nogil:
        """The `gap` adjoins the branch's own items, and is free by the time of its visit."""
        cdef int32_t child = self.tree.first_children[node] + <int32_t>branch
        if fractions == 0 or (self.tree.kinds[child] == EMPTY and not self.empty_abstains):
            self._push(child, node, start, count)
            return 0
        cdef Visit* visit = self._push(child, node, min(start, gap), count + fractions)
        visit.gap, visit.fractions = gap, fractions
        visit.first_fraction = <uint32_t>self.fraction_count - fractions
        return 0

    cdef inline void _new_fraction(self, Item source) noexcept nogil:
        self.fractions[self.fraction_count].source = source
        self.fraction_count += 1

    cdef inline int32_t _open_fractions(self, Py_ssize_t first) except -1 nogil:
        """Clear the sums of the new ones, have them closed after the branches, and count them."""
        cdef Py_ssize_t count = self.fraction_count - first, outputs = self.outputs
        if count:
            reserve(&self.sums, &self.sum_capacity, self.fraction_count * outputs, sizeof(double))
            memset(self.sums + first * outputs, 0, count * outputs * sizeof(double))
            self._push(CLOSE, CLOSE, <uint32_t>first, <uint32_t>count)
        return <int32_t>count

    cdef inline void _add_fractions(self, const Visit* visit) noexcept nogil:
        cdef double share = self.tree.shares[visit.node]
        cdef Fraction* fraction
        cdef uint32_t place
        for place in range(visit.fractions):
            fraction = &self.fractions[visit.first_fraction + place]
            fraction.factor = share
            if self.shares_descend:
                fraction.factor *= self.fractions[fraction.source.fraction].factor
            self.items[visit.gap + place] = Item(fraction.source.row, visit.first_fraction + place)

    cdef inline void _close_fractions(self, const Visit* visit) noexcept nogil:
        cdef Py_ssize_t outputs = self.outputs, number, output
        cdef Item source
        cdef double* target
        cdef double factor
        for number in range(visit.start, visit.start + visit.count):
            source = self.fractions[number].source
            factor = 1 if self.shares_descend else self.fractions[source.fraction].factor
            target = self._sums_of(source)
            for output in range(outputs):
                target[output] += factor * self.sums[number * outputs + output]
        self.fraction_count = visit.start

    cdef inline double* _sums_of(self, Item item) noexcept nogil:
        cdef double* table = self.sums if item.fraction else self.totals
        return table + (item.fraction if item.fraction else item.row) * self.outputs

    cdef inline void _add_leaf(
        self, int32_t node, int32_t parent, const Item* items, Py_ssize_t count
    ) noexcept nogil:
        if self.tree.kinds[node] == EMPTY:
            if self.empty_abstains:
                if not self.has_classes:
                    self._add(0, NAN, items, count)
                return
            node = parent
        cdef Py_ssize_t first = self.tree.entry_starts[node], end = self.tree.entry_starts[node + 1]
        cdef double total = self._total_of(node) if self.has_classes else 1, weight
        cdef Py_ssize_t index
        if total == 0:
            return
        if self.has_classes and self.smoothing != 0:
            for index in range(self.outputs):
                weight = self._weight_of(index, &first, end) + self.smoothing
                self._add(index, weight / total, items, count)
            return
        for index in range(first, end):
            weight = self.tree.entry_weights[index]
            self._add(self.tree.entry_classes[index], weight / total, items, count)

    cdef inline void _add(
        self, Py_ssize_t output, double value, const Item* items, Py_ssize_t count
    ) noexcept nogil:
        cdef double* totals = self.totals + output
        cdef Py_ssize_t outputs = self.outputs, place
        if self.fraction_count == 1:
            for place in range(count):
                totals[items[place].row * outputs] += value
            return
        for place in range(count):
            self._sums_of(items[place])[output] += (
                self.fractions[items[place].fraction].factor * value
            )

    cdef inline double _total_of(self, Py_ssize_t node) noexcept nogil:
        cdef Py_ssize_t first = self.tree.entry_starts[node], end = self.tree.entry_starts[node + 1]
        cdef Py_ssize_t index
        cdef double total = 0
        if self.node_totals is not None:
            return self.node_totals[node] + self.smoothing * self.outputs
        if self.smoothing == 0:
            for index in range(first, end):
                total += self.tree.entry_weights[index]
        else:
            for index in range(self.outputs):
                total += self._weight_of(index, &first, end) + self.smoothing
        return total

    cdef inline double _weight_of(
        self, Py_ssize_t label, Py_ssize_t* entry, Py_ssize_t end
    ) noexcept nogil:
        """The weight of the next class in turn; `entry` moves past it if it is listed."""
        if entry[0] == end or self.tree.entry_classes[entry[0]] != label:
            return 0
        entry[0] += 1
        return self.tree.entry_weights[entry[0] - 1]


def reached(tree, data):
    cdef TreeArrays arrays = arrays_of(tree)
    cdef Block block = Block(data, 1, len(data))
    result = np.empty(len(data), dtype=np.intp)
    cdef Py_ssize_t[::1] nodes = result
    cdef Py_ssize_t row
    cdef int32_t parent
    with nogil:
        while block.advance():
            for row in range(block.count):
                nodes[block.start + row] = _stop_of(&arrays, block, row, 0, &parent)
    return result


def add_distributions(trees, data, rule, double[:, ::1] totals):
    cdef Py_ssize_t count = sum([len(nodes) for _, nodes in trees]), number = 0
    cdef _Predictor predictor = _Predictor(data, rule, count)
    cdef Root* roots = <Root*>predictor.allocate(count, sizeof(Root))
    cdef Block block = predictor.block
    cdef TreeArrays arrays
    if totals.shape[0] != block.cells.rows.shape[0] or totals.shape[1] != predictor.outputs:
        raise ValueError("the totals do not fit the data")
    for tree, nodes in trees:
        arrays = arrays_of(tree)
        for node in nodes:
            roots[number] = Root(tree=arrays, node=node)
            number += 1
    with nogil:
        while block.advance():
            for number in range(count):
                predictor.apply(&roots[number], &totals[block.start, 0])


def labels(tree, data, rule):
    cdef _Predictor predictor = _Predictor(data, rule, 1)
    cdef Block block = predictor.block
    cdef Root root = Root(tree=arrays_of(tree), node=0)
    cdef Py_ssize_t outputs = predictor.outputs, row
    cdef double* totals = <double*>predictor.allocate(block.capacity * outputs, sizeof(double))
    result = np.empty(block.cells.rows.shape[0])
    cdef double[::1] chosen = result
    with nogil:
        while block.advance():
            memset(totals, 0, block.count * outputs * sizeof(double))
            predictor.apply(&root, totals)
            for row in range(block.count):
                chosen[block.start + row] = tolerant_argmax(totals + row * outputs, outputs)
    return result
