"""The rows of the nodes yet to be split, when missing values can send a row several ways."""

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free

from wekalike.native.memory cimport Workspace, reserve
from wekalike_plugins.common.ranks.columns cimport Column, rank_at
from wekalike_plugins.common.tree.nodes cimport EACH_LABEL


@cython.final
cdef class RowStack(Workspace):
    """Children take their parent's place, the first on top, so go through them depth first."""

    def __init__(self, Sample sample):
        self.sample = sample
        self.routed = <Row*>self.allocate(sample.capacity, sizeof(Row))
        self.routes = <int32_t*>self.allocate(sample.capacity, sizeof(int32_t))
        reserve(&self.rows, &self.capacity, sample.capacity, sizeof(Row))

    def __dealloc__(self):
        free(self.rows)
        free(self.shared_branches)

    cdef void refill(self) noexcept nogil:
        """Start anew, with the rows of the sample's selected bag."""
        self.sample.copy_rows(self.rows)

    cdef void route(
        self, Range node, const int32_t* order, const Split* split, uint32_t high_rank
    ) noexcept nogil:
        """Find the branch of each of the node's rows, taken in `order` unless that is NULL.

        `high_rank`, if not 0, is the least of their ranks from the threshold up. It spares reading
        their values.
        """
        cdef const Column* column = &self.sample.columns[split.feature.attribute]
        cdef const Row* rows = self.rows + node.start
        cdef Row* routed = self.routed
        cdef int32_t* routes = self.routes
        cdef Column local = column[0]
        cdef Py_ssize_t place
        cdef uint32_t rank
        self.node = node
        for place in range(node.count):
            routed[place] = rows[order[place] if order else place]
            rank = rank_at(&local, routed[place].row)
            if split.kind == EACH_LABEL:
                routes[place] = rank
            elif rank == local.size:
                routes[place] = 2
            elif high_rank:
                routes[place] = rank >= high_rank
            else:
                routes[place] = self.sample.value(column, routed[place].row) >= split.threshold

    cdef int partition(self, Split* split) except -1 nogil:
        """Give each branch its routed rows, in order, and its share of the missing ones."""
        cdef Py_ssize_t branch_count = split.branch_count, end = self.node.start, number
        cdef Py_ssize_t missing = self._count_routes(split)
        cdef Branch* branch
        reserve(&self.shared_branches, &self.shared_capacity, branch_count, sizeof(Py_ssize_t))
        self.shared_count = 0
        for number in range(branch_count - 1, -1, -1):
            branch = &split.branches[number]
            branch.rows.start = end
            if branch.share > 0:
                branch.rows.count += missing
                self.shared_branches[self.shared_count] = number
                self.shared_count += 1
            end += branch.rows.count
        reserve(&self.rows, &self.capacity, end, sizeof(Row))
        if branch_count == 2 == self.shared_count:
            self._partition_in_two(split.branches)
        else:
            self._partition_in_many(split.branches, branch_count)
        return 0

    cdef Py_ssize_t _count_routes(self, Split* split) noexcept nogil:
        """Count each branch's own rows, and return the number of the missing ones."""
        cdef const int32_t* routes = self.routes
        cdef Py_ssize_t branch_count = split.branch_count, place, number
        cdef int32_t missing = 0, seconds = 0
        for place in range(self.node.count):
            missing += routes[place] == <int32_t>branch_count
            seconds += routes[place] == 1
        if branch_count == 2:
            split.branches[0].rows.count = self.node.count - seconds - missing
            split.branches[1].rows.count = seconds
            return missing
        for number in range(branch_count):
            split.branches[number].rows.count = 0
        for place in range(self.node.count):
            if routes[place] != branch_count:
                split.branches[routes[place]].rows.count += 1
        return missing

    cdef void _partition_in_two(self, const Branch* branches) noexcept nogil:
        cdef Row* first = self.rows + branches[0].rows.start
        cdef Row* second = self.rows + branches[1].rows.start
        cdef const Row* routed = self.routed
        cdef const int32_t* routes = self.routes
        cdef Py_ssize_t place
        for place in range(self.node.count):
            if routes[place] == 2:
                first[0] = second[0] = routed[place]
                first.weight *= branches[0].share
                second.weight *= branches[1].share
            else:
                (second if routes[place] else first)[0] = routed[place]
            first += routes[place] != 1
            second += routes[place] != 0

    cdef void _partition_in_many(self, Branch* branches, Py_ssize_t branch_count) noexcept nogil:
        cdef Py_ssize_t place, number
        cdef Branch* branch
        cdef Row* row
        for number in range(branch_count):
            branches[number].rows.count = 0
        for place in range(self.node.count):
            if self.routes[place] != branch_count:
                branch = &branches[self.routes[place]]
                self.rows[branch.rows.start + branch.rows.count] = self.routed[place]
                branch.rows.count += 1
                continue
            for number in range(self.shared_count):
                branch = &branches[self.shared_branches[number]]
                row = &self.rows[branch.rows.start + branch.rows.count]
                row[0] = self.routed[place]
                row.weight *= branch.share
                branch.rows.count += 1
