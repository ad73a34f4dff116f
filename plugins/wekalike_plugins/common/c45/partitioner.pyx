"""Sends the rows of a node into the branches of a test."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from wekalike.native.memory cimport Workspace, allocate_or_raise
from wekalike.native.tolerant cimport about_equal, clearly_greater
from wekalike_plugins.common.c45.training_set cimport Case, Subset, Test, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, gather_ranks, value_of
from wekalike_plugins.common.tree.nodes cimport AT_MOST, EACH_LABEL, branch_count


@cython.final
cdef class Partitioner(Workspace):
    """Call `route` first. The other methods then take the same cases."""

    def __init__(self, TrainingSet training):
        self.training = training
        self.branches = <int32_t*>self.allocate(training.row_count, sizeof(int32_t))
        self.counts = <Py_ssize_t*>self.allocate(training.most_branches + 1, sizeof(Py_ssize_t))
        self.shares = <double*>self.allocate(training.most_branches + 1, sizeof(double))
        self._cursors = <Py_ssize_t*>self.allocate(training.most_branches + 1, sizeof(Py_ssize_t))
        self._sharing = <int32_t*>self.allocate(training.most_branches, sizeof(int32_t))

    cdef void route(self, const Test* test, const Case* cases, Py_ssize_t count) noexcept nogil:
        cdef const Column* column = &self.training.columns[test.attribute]
        cdef int32_t* branches = self.branches
        cdef uint32_t* ranks = <uint32_t*>branches
        cdef Py_ssize_t place
        # In tight loops of their own, many of these loads can miss the cache at once.
        self.training.gather_table_rows(cases, count, branches)
        gather_ranks(column, branches, count, ranks)
        self.branch_count = branch_count(test.kind, test.limit)
        if test.kind == EACH_LABEL:
            memset(self.counts, 0, (self.branch_count + 1) * sizeof(Py_ssize_t))
            for place in range(count):
                self.counts[branches[place]] += 1
        else:
            _part_in_two(test, column.size, ranks, count, self.counts)
        self.missing_count = self.counts[self.branch_count]

    cdef Neighbours neighbours(self, const Test* test, const Subset* subset) noexcept nogil:
        """The subset's values on either side of a numeric test. It undoes any `route`."""
        if test.kind != AT_MOST:
            return Neighbours(below=0, above=0)
        cdef const Column* column = &self.training.columns[test.attribute]
        cdef int32_t* ranks = self.branches
        cdef int32_t limit = <int32_t>test.limit, size = column.size, below = -1, above = size
        cdef Py_ssize_t place, count = subset.count
        self.training.gather_table_rows(subset.cases, count, ranks)
        gather_ranks(column, ranks, count, <uint32_t*>ranks)
        for place in range(count):
            below = max(below, ranks[place] if ranks[place] <= limit else -1)
            above = min(above, ranks[place] if ranks[place] > limit else size)
        return Neighbours(
            below=value_of(column, below) if below >= 0 else -INFINITY,
            above=value_of(column, above) if above < size else INFINITY,
        )

    cdef void set_shares(
        self, const Case* cases, Py_ssize_t count, const double* earlier=NULL
    ) noexcept nogil:
        """Share by the known weight of each branch, on top of any `earlier` weights."""
        cdef double* shares = self.shares
        cdef Py_ssize_t place, branch
        cdef double known = 0
        shares[self.branch_count] = 0
        for branch in range(self.branch_count):
            shares[branch] = earlier[branch] if earlier else 0
        for place in range(count):
            shares[self.branches[place]] += cases[place].weight
        for branch in range(self.branch_count):
            known += shares[branch]
        for branch in range(self.branch_count):
            shares[branch] = (
                1.0 / self.branch_count if about_equal(known, 0) else shares[branch] / known
            )

    cdef void arrange(self, const Case* cases, Py_ssize_t count, Case* target) noexcept nogil:
        """Copy the cases branch by branch, the missing ones last, each in their order."""
        cdef const int32_t* branches = self.branches
        cdef Py_ssize_t* cursors = self._cursors
        cdef Py_ssize_t place, branch, start = 0
        for branch in range(self.branch_count + 1):
            cursors[branch] = start
            start += self.counts[branch]
        for place in range(count):
            branch = branches[place]
            target[cursors[branch]] = cases[place]
            cursors[branch] += 1

    cdef int partition(self, const Subset* parent, Subset* children) except -1 nogil:
        """Fill an empty subset per branch, in the parent's order.

        A case that misses the attribute joins every branch with a share, at that share of its
        weight.
        """
        cdef Py_ssize_t place, branch, room, turn, sharing_count = 0
        cdef const int32_t* branches = self.branches
        cdef Case case
        cdef Subset* child
        for branch in range(self.branch_count):
            room = self.counts[branch]
            if self.missing_count and clearly_greater(self.shares[branch], 0):
                room += self.missing_count
                self._sharing[sharing_count] = <int32_t>branch
                sharing_count += 1
            if room:
                children[branch].cases = <Case*>allocate_or_raise(room * sizeof(Case))
        for place in range(parent.count):
            case = parent.cases[place]
            if branches[place] < self.branch_count:
                child = &children[branches[place]]
                child.cases[child.count] = case
                child.count += 1
                continue
            for turn in range(sharing_count):
                child = &children[self._sharing[turn]]
                child.cases[child.count] = case
                child.cases[child.count].weight *= self.shares[self._sharing[turn]]
                child.count += 1
        return 0

    cdef int split(self, const Test* test, const Subset* parent, Subset* children) except -1 nogil:
        """Route a subset, and partition it with the shares that its own weights give."""
        self.route(test, parent.cases, parent.count)
        if self.missing_count:
            self.set_shares(parent.cases, parent.count)
        return self.partition(parent, children)

    cdef void places_in_branch(
        self, Py_ssize_t branch, Py_ssize_t count, int32_t* places
    ) noexcept nogil:
        """Say where `partition` puts each case in one branch's subset; -1 if it is not there."""
        cdef bint shares_in = self.missing_count and clearly_greater(self.shares[branch], 0)
        cdef Py_ssize_t also = self.branch_count if shares_in else branch, place
        cdef const int32_t* branches = self.branches
        cdef int32_t joined = 0, joins
        for place in range(count):
            joins = (branches[place] == branch) | (branches[place] == also)
            places[place] = joined | (joins - 1)
            joined += joins


cdef inline void _part_in_two(
    const Test* test, uint32_t missing_rank, uint32_t* ranks, Py_ssize_t count, Py_ssize_t* counts
) noexcept nogil:
    """Replace each rank by its branch, and count the cases of each."""
    cdef uint32_t high = <uint32_t>test.limit, low = 0 if test.kind == AT_MOST else high
    cdef uint32_t goes_on, is_missing, not_first = 0, missing = 0
    cdef Py_ssize_t place
    for place in range(count):
        goes_on = ranks[place] - low > high - low
        is_missing = ranks[place] == missing_rank
        ranks[place] = goes_on + is_missing
        not_first += goes_on
        missing += is_missing
    counts[0], counts[1], counts[2] = count - not_first, not_first - missing, missing
