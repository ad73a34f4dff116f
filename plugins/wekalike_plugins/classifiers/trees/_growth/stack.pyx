"""The rows of the nodes that wait their turn, when missing values can send a row several ways."""

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free

from wekalike_plugins.classifiers.trees._growth.splitter cimport Branch
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, rank_at
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve
from wekalike_plugins.classifiers.trees._tree.nodes cimport EACH_LABEL


@cython.final
cdef class RowStack:
    """Children take their parent's place, the first on top, so go through them depth first."""

    def __init__(self, Sample sample):
        self.sample = sample
        self.workspace = Workspace()
        self.routed = <Row*>self.workspace.take(sample.capacity, sizeof(Row))
        self.routes = <int32_t*>self.workspace.take(sample.capacity, sizeof(int32_t))
        reserve(&self.rows, &self.capacity, sample.capacity, sizeof(Row))

    def __dealloc__(self):
        free(self.rows)
        free(self.shared_branches)

    cdef void refill(self) noexcept nogil:
        """Start anew, with the rows of the sample's chosen bag."""
        self.sample.copy_rows(self.rows)

    cdef void route(self, Stretch node, const int32_t* order, const Split* split) noexcept nogil:
        """Find the branch of each of the node's rows, taken in `order` unless that is NULL."""
        cdef const Column* column = &self.sample.columns[split.candidate.attribute]
        cdef const Row* rows = self.rows + node.start
        cdef Py_ssize_t place
        cdef uint32_t rank
        cdef int32_t row
        self.node = node
        for place in range(node.count):
            self.routed[place] = rows[order[place] if order else place]
            row = self.routed[place].row
            rank = rank_at(column, row)
            if split.kind == EACH_LABEL:
                self.routes[place] = rank
            elif rank == column.size:
                self.routes[place] = 2
            else:
                self.routes[place] = self.sample.value(column, row) >= split.threshold

    cdef int deal(self, Split* split) except -1 nogil:
        """Give each branch its routed rows, in order, and its share of the missing ones."""
        cdef Py_ssize_t branch_count = split.branch_count, end = self.node.start, missing = 0
        cdef Py_ssize_t place, number
        cdef Branch* branch
        cdef Row* row
        reserve(&self.shared_branches, &self.shared_capacity, branch_count, sizeof(Py_ssize_t))
        for number in range(branch_count):
            split.branches[number].rows.count = 0
        for place in range(self.node.count):
            if self.routes[place] == branch_count:
                missing += 1
            else:
                split.branches[self.routes[place]].rows.count += 1
        self.shared_count = 0
        for number in range(branch_count - 1, -1, -1):
            branch = &split.branches[number]
            branch.rows.start = end
            end += branch.rows.count
            branch.rows.count = 0
            if branch.share > 0:
                end += missing
                self.shared_branches[self.shared_count] = number
                self.shared_count += 1
        reserve(&self.rows, &self.capacity, end, sizeof(Row))
        for place in range(self.node.count):
            if self.routes[place] != branch_count:
                branch = &split.branches[self.routes[place]]
                self.rows[branch.rows.start + branch.rows.count] = self.routed[place]
                branch.rows.count += 1
                continue
            for number in range(self.shared_count):
                branch = &split.branches[self.shared_branches[number]]
                row = &self.rows[branch.rows.start + branch.rows.count]
                row[0] = self.routed[place]
                row.weight *= branch.share
                branch.rows.count += 1
        return 0
