"""The way that rows take through a subtree while it is being pruned."""

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memmove

from wekalike.native.memory cimport Workspace, reserve
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft
from wekalike_plugins.common.c45.sample cimport Member
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


@cython.final
cdef class Descent(Workspace):
    """Takes rows depth first through a subtree, in place, so that depth costs no memory.

    A node's stretch is arranged by branch. The rows that miss its attribute are set aside, and
    their places serve as a gap that travels from the end of the stretch to its start. Each branch
    in turn finds the gap behind its own rows, filled with its share of the missing ones.
    """

    def __init__(self, Draft draft):
        self.draft = draft
        self.router = draft.router
        self.spare = <Member*>self.allocate(draft.sample.row_count, sizeof(Member))
        self.earlier_weights = <double*>self.allocate(draft.sample.most_branches, sizeof(double))

    def __dealloc__(self):
        free(self.frames)
        free(self.branches)
        free(self.set_aside)

    cdef Py_ssize_t open(self, Stretch stretch, bint on_top) except -1 nogil:
        """Enter an inner node, and return how many rows miss its attribute.

        `on_top` means that the rows join those that the node already has.
        """
        cdef Py_ssize_t first = self.draft.builder.nodes[stretch.node].first_child, branch
        check_signals(&self.work_done, stretch.count)
        self.router.route(&self.draft.notes[stretch.node].test, stretch.members, stretch.count)
        cdef Py_ssize_t missing = self.router.missing_count, known = stretch.count - missing
        cdef Py_ssize_t branch_count = self.router.branch_count
        if missing:
            for branch in range(branch_count):
                self.earlier_weights[branch] = self.draft.notes[first + branch].summary.weight
            self.router.share_by_weight(
                stretch.members, stretch.count, self.earlier_weights if on_top else NULL
            )
        self.router.arrange(stretch.members, stretch.count, self.spare)
        memcpy(stretch.members, self.spare, known * sizeof(Member))

        self.aside_total += missing
        reserve(&self.set_aside, &self.aside_capacity, self.aside_total + 1, sizeof(Member))
        cdef Member* aside = self.set_aside + self.aside_total - missing
        memcpy(aside, self.spare + known, missing * sizeof(Member))
        reserve(
            &self.branches,
            &self.branch_capacity,
            self.branch_total + branch_count,
            sizeof(Branch),
        )
        for branch in range(branch_count):
            self.branches[self.branch_total + branch] = Branch(
                known_count=self.router.counts[branch],
                share=self.router.shares[branch] if missing else 0,
            )
        self.branch_total += branch_count
        reserve(&self.frames, &self.frame_capacity, self.depth + 1, sizeof(Frame))
        self.frames[self.depth] = Frame(
            stretch=stretch,
            branch_count=branch_count,
            branch=branch_count,
            start=stretch.members + known,
            missing_count=missing,
        )
        self.depth += 1
        return missing

    cdef bint advance(self, Stretch* stretch) noexcept nogil:
        """Give the next branch of the innermost node. Or leave that node, give it, and say false.

        Its stretch then holds the missing rows, followed by those of each branch in order.
        """
        cdef Frame* frame = &self.frames[self.depth - 1]
        cdef const Branch* branches = self.branches + self.branch_total - frame.branch_count
        cdef const Member* missing = self.set_aside + self.aside_total - frame.missing_count
        cdef Py_ssize_t place
        if frame.missing_count and frame.branch < frame.branch_count:
            self._move_gap(frame, branches[frame.branch])
        if frame.branch == 0:
            memcpy(frame.start, missing, frame.missing_count * sizeof(Member))
            stretch[0] = frame.stretch
            self.depth -= 1
            self.branch_total -= frame.branch_count
            self.aside_total -= frame.missing_count
            return False
        frame.branch -= 1
        cdef Branch branch = branches[frame.branch]
        frame.start -= branch.known_count
        stretch.node = self.draft.builder.nodes[frame.stretch.node].first_child + frame.branch
        stretch.members = frame.start
        stretch.count = branch.known_count
        if clearly_greater(branch.share, 0):
            for place in range(frame.missing_count):
                stretch.members[stretch.count] = missing[place]
                stretch.members[stretch.count].weight *= branch.share
                stretch.count += 1
        return True

    cdef void _move_gap(self, const Frame* frame, Branch visited) noexcept nogil:
        """Move the visited branch's own rows, now mixed with the missing ones, behind the gap."""
        cdef Py_ssize_t attribute = self.draft.notes[frame.stretch.node].test.attribute, place
        cdef const Column* column = &self.draft.sample.columns[attribute]
        cdef const int32_t* table_rows = self.draft.sample.table_rows
        cdef Member* members = frame.start
        cdef Py_ssize_t end = visited.known_count + frame.missing_count
        if not clearly_greater(visited.share, 0):
            memmove(members + frame.missing_count, members, visited.known_count * sizeof(Member))
            return
        for place in reversed(range(end)):
            if rank_at(column, table_rows[members[place].position]) != column.size:
                end -= 1
                members[end] = members[place]
