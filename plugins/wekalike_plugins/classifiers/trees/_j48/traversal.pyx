"""The way that rows take through a subtree while it is being pruned."""

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memmove

from wekalike.native.memory cimport Workspace, reserve
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.classifiers.trees._j48.working_tree cimport WorkingTree
from wekalike_plugins.common.c45.training_set cimport Case
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


@cython.final
cdef class Traversal(Workspace):
    """Takes rows depth first through a subtree, in place, so that depth costs no memory.

    A node's range is arranged by branch. The rows that miss its attribute are set aside, and
    their places serve as a gap that travels from the end of the range to its start. Each branch
    in turn finds the gap behind its own rows, filled with its share of the missing ones.
    """

    def __init__(self, WorkingTree tree):
        self.tree = tree
        self.partitioner = tree.partitioner
        self.spare = <Case*>self.allocate(tree.training.row_count, sizeof(Case))
        self.earlier_weights = <double*>self.allocate(tree.training.most_branches, sizeof(double))

    def __dealloc__(self):
        free(self.frames)
        free(self.branches)
        free(self.set_aside)

    cdef Py_ssize_t open(self, NodeRange span, bint on_top) except -1 nogil:
        """Enter an inner node, and return how many rows miss its attribute.

        `on_top` means that the rows join those that the node already has.
        """
        cdef Py_ssize_t first = self.tree.builder.nodes[span.node].first_child, branch
        check_signals(&self.work_done, span.count)
        self.partitioner.route(&self.tree.infos[span.node].test, span.cases, span.count)
        cdef Py_ssize_t missing = self.partitioner.missing_count, known = span.count - missing
        cdef Py_ssize_t branch_count = self.partitioner.branch_count
        if missing:
            for branch in range(branch_count):
                self.earlier_weights[branch] = self.tree.infos[first + branch].summary.weight
            self.partitioner.set_shares(
                span.cases, span.count, self.earlier_weights if on_top else NULL
            )
        self.partitioner.arrange(span.cases, span.count, self.spare)
        memcpy(span.cases, self.spare, known * sizeof(Case))

        self.aside_total += missing
        reserve(&self.set_aside, &self.aside_capacity, self.aside_total + 1, sizeof(Case))
        cdef Case* aside = self.set_aside + self.aside_total - missing
        memcpy(aside, self.spare + known, missing * sizeof(Case))
        reserve(
            &self.branches,
            &self.branch_capacity,
            self.branch_total + branch_count,
            sizeof(BranchCases),
        )
        for branch in range(branch_count):
            self.branches[self.branch_total + branch] = BranchCases(
                known_count=self.partitioner.counts[branch],
                share=self.partitioner.shares[branch] if missing else 0,
            )
        self.branch_total += branch_count
        reserve(&self.frames, &self.frame_capacity, self.depth + 1, sizeof(Frame))
        self.frames[self.depth] = Frame(
            span=span,
            branch_count=branch_count,
            branch=branch_count,
            start=span.cases + known,
            missing_count=missing,
        )
        self.depth += 1
        return missing

    cdef bint advance(self, NodeRange* span) noexcept nogil:
        """Give the next branch of the innermost node. Or leave that node, give it, and say false.

        Its range then holds the missing rows, followed by those of each branch in order.
        """
        cdef Frame* frame = &self.frames[self.depth - 1]
        cdef const BranchCases* branches = self.branches + self.branch_total - frame.branch_count
        cdef const Case* missing = self.set_aside + self.aside_total - frame.missing_count
        cdef Py_ssize_t place
        if frame.missing_count and frame.branch < frame.branch_count:
            self._move_gap(frame, branches[frame.branch])
        if frame.branch == 0:
            memcpy(frame.start, missing, frame.missing_count * sizeof(Case))
            span[0] = frame.span
            self.depth -= 1
            self.branch_total -= frame.branch_count
            self.aside_total -= frame.missing_count
            return False
        frame.branch -= 1
        cdef BranchCases branch = branches[frame.branch]
        frame.start -= branch.known_count
        span.node = self.tree.builder.nodes[frame.span.node].first_child + frame.branch
        span.cases = frame.start
        span.count = branch.known_count
        if clearly_greater(branch.share, 0):
            for place in range(frame.missing_count):
                span.cases[span.count] = missing[place]
                span.cases[span.count].weight *= branch.share
                span.count += 1
        return True

    cdef void _move_gap(self, const Frame* frame, BranchCases visited) noexcept nogil:
        """Move the visited branch's own rows, now mixed with the missing ones, behind the gap."""
        cdef Py_ssize_t attribute = self.tree.infos[frame.span.node].test.attribute, place
        cdef const Column* column = &self.tree.training.columns[attribute]
        cdef const int32_t* table_rows = self.tree.training.table_rows
        cdef Case* cases = frame.start
        cdef Py_ssize_t end = visited.known_count + frame.missing_count
        if not clearly_greater(visited.share, 0):
            memmove(cases + frame.missing_count, cases, visited.known_count * sizeof(Case))
            return
        for place in reversed(range(end)):
            if rank_at(column, table_rows[cases[place].position]) != column.size:
                end -= 1
                cases[end] = cases[place]
