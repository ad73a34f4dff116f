"""Pruning by estimated errors, with subtree raising."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memmove

from wekalike.native.tolerant cimport about_at_least, clearly_greater
from wekalike_plugins.classifiers.trees._c45.estimate cimport (
    Confidence,
    estimated_errors,
    is_no_worse,
)
from wekalike_plugins.classifiers.trees._c45.router cimport Router
from wekalike_plugins.classifiers.trees._c45.sample cimport Group, GroupStack, Member, Workspace
from wekalike_plugins.classifiers.trees._c45.signals cimport heed_signals
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft, Note
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, rank_at
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve
from wekalike_plugins.classifiers.trees._tree.builder cimport ClassWeight, Node
from wekalike_plugins.classifiers.trees._tree.nodes cimport LEAF


cdef struct Stretch:  # a node and its rows
    Py_ssize_t node
    Member* members
    Py_ssize_t count


cdef struct Branch:
    Py_ssize_t known_count
    double share


cdef struct Frame:  # an inner node whose branches are being visited, from the last to the first
    Stretch stretch
    Py_ssize_t branch_count
    Py_ssize_t branch
    Member* start  # of the branch in hand
    Py_ssize_t missing_count


@cython.final
cdef class Descent(Workspace):
    """Takes rows depth first through a subtree, in place, so that depth costs no memory.

    A node's stretch is arranged by branch. The rows that miss its attribute are set aside, and
    their places serve as a gap that travels from the end of the stretch to its start. Each branch
    in turn finds the gap behind its own rows, filled with its share of the missing ones.
    """

    cdef Draft draft
    cdef Member* spare
    cdef double* earlier_weights
    # Three stacks: the frames, their branches, and their missing rows.
    cdef Frame* frames
    cdef Branch* branches
    cdef Member* set_aside
    cdef Py_ssize_t depth, branch_total, aside_total
    cdef Py_ssize_t frame_capacity, branch_capacity, aside_capacity
    cdef Py_ssize_t work_done

    def __init__(self, Draft draft):
        self.draft = draft
        self.spare = <Member*>self.allocate(draft.sample.row_count, sizeof(Member))
        self.earlier_weights = <double*>self.allocate(draft.sample.most_branches, sizeof(double))

    def __dealloc__(self):
        free(self.frames)
        free(self.branches)
        free(self.set_aside)

    cdef Py_ssize_t open(self, Stretch stretch, Router router, bint on_top) except -1 nogil:
        """Enter an inner node, and return how many rows miss its attribute.

        `on_top` means that the rows join those that the node already has.
        """
        cdef Py_ssize_t first = self.draft.builder.nodes[stretch.node].first_child, branch
        heed_signals(&self.work_done, stretch.count)
        router.route(&self.draft.notes[stretch.node].test, stretch.members, stretch.count)
        cdef Py_ssize_t missing = router.missing_count, known = stretch.count - missing
        if missing:
            for branch in range(router.branch_count):
                self.earlier_weights[branch] = self.draft.notes[first + branch].summary.weight
            router.share_by_weight(
                stretch.members, stretch.count, self.earlier_weights if on_top else NULL
            )
        router.arrange(stretch.members, stretch.count, self.spare)
        memcpy(stretch.members, self.spare, known * sizeof(Member))

        self.aside_total += missing
        reserve(&self.set_aside, &self.aside_capacity, self.aside_total + 1, sizeof(Member))
        cdef Member* aside = self.set_aside + self.aside_total - missing
        memcpy(aside, self.spare + known, missing * sizeof(Member))
        reserve(
            &self.branches,
            &self.branch_capacity,
            self.branch_total + router.branch_count,
            sizeof(Branch),
        )
        for branch in range(router.branch_count):
            self.branches[self.branch_total + branch] = Branch(
                known_count=router.counts[branch], share=router.shares[branch] if missing else 0
            )
        self.branch_total += router.branch_count
        reserve(&self.frames, &self.frame_capacity, self.depth + 1, sizeof(Frame))
        self.frames[self.depth] = Frame(
            stretch=stretch,
            branch_count=router.branch_count,
            branch=router.branch_count,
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


@cython.final
cdef class Pruner(Workspace):
    cdef Draft draft
    cdef Descent descent
    cdef Confidence confidence
    cdef bint raises
    cdef Member* newcomers

    def __init__(self, Draft draft, confidence, bint raises):
        self.draft = draft
        self.descent = Descent(draft)
        self.confidence.level, self.confidence.deviations = confidence
        self.raises = raises
        self.newcomers = <Member*>self.allocate(draft.sample.row_count, sizeof(Member))

    cdef int prune(self, Stretch stretch) except -1 nogil:
        """Judge each inner node after its children. One that is raised is entered again."""
        cdef Py_ssize_t raised_depth = -1  # While nodes are entered again: that of the raised one.
        cdef Note* note
        while True:
            note = &self.draft.notes[stretch.node]
            if self.draft.child_count(stretch.node):
                note.meets_missing = self.descent.open(stretch, self.draft.router, False) > 0
            else:
                if raised_depth >= 0:
                    note.test.kind = LEAF  # It now counts its new rows, not a table.
                self._summarise(stretch)
                self._make_leaf(stretch.node)
            while self.descent.depth and not self.descent.advance(&stretch):
                if self.descent.depth == raised_depth:
                    raised_depth = -1
                if self._judge(stretch):
                    raised_depth = self.descent.depth if raised_depth < 0 else raised_depth
                    break
            else:
                if self.descent.depth == 0:
                    return 0

    cdef void _summarise(self, Stretch stretch) noexcept nogil:
        cdef Note* note = &self.draft.notes[stretch.node]
        note.summary = self.draft.tally.summarise(stretch.members, stretch.count)
        note.member_count = stretch.count

    cdef int _make_leaf(self, Py_ssize_t node) except -1 nogil:
        """The tally must still hold the node's class weights."""
        cdef Note* note = &self.draft.notes[node]
        note.errors_below = estimated_errors(self.confidence, note.summary)
        note.meets_missing = False
        self.draft.builder.nodes[node].kind = LEAF
        return self.draft.builder.weigh(
            node, self.draft.tally.labels, self.draft.tally.weights, self.draft.tally.size
        )

    cdef int _judge(self, Stretch stretch) except -1 nogil:
        """Keep the node, make it a leaf, or raise its heaviest branch; return true for the last."""
        cdef Note* note = &self.draft.notes[stretch.node]
        cdef Node* node = &self.draft.builder.nodes[stretch.node]
        cdef Py_ssize_t child, heaviest = node.first_child
        cdef Py_ssize_t end = node.first_child + self.draft.child_count(stretch.node)
        cdef double as_raised = INFINITY, held = 0
        for child in range(node.first_child, end):
            if about_at_least(self.draft.notes[child].summary.weight, held):
                heaviest, held = child, self.draft.notes[child].summary.weight
        # Raising a leaf would give the same as making the node one.
        if self.raises and self.draft.child_count(heaviest):
            as_raised = self._estimate_raised(stretch, heaviest)
        for child in range(node.first_child, end):
            note.meets_missing |= self.draft.notes[child].meets_missing

        self._summarise(stretch)
        note.errors_below = self.draft.errors_of_children(stretch.node)
        cdef double as_leaf = estimated_errors(self.confidence, note.summary)
        if is_no_worse(as_leaf, min(note.errors_below, as_raised)):
            self._make_leaf(stretch.node)
        elif is_no_worse(as_raised, note.errors_below):
            node[0] = self.draft.builder.nodes[heaviest]
            note.test = self.draft.notes[heaviest].test
            note.was_raised = True
            return True
        return False

    cdef double _estimate_raised(self, Stretch stretch, Py_ssize_t heaviest) except? -1 nogil:
        """The errors of the heaviest branch's subtree if it got all of the node's rows."""
        cdef const Note* notes = self.draft.notes
        if notes[stretch.node].meets_missing or notes[heaviest].meets_missing:
            stretch.node = heaviest
            return self._estimate(stretch, False)
        # No share can change for the rows that are there already, so only the others need go down.
        cdef Py_ssize_t child, before = 0
        for child in range(self.draft.builder.nodes[stretch.node].first_child, heaviest):
            before += notes[child].member_count
        cdef Py_ssize_t resume = before + notes[heaviest].member_count
        cdef Py_ssize_t after = stretch.count - resume
        memcpy(self.newcomers, stretch.members, before * sizeof(Member))
        memcpy(self.newcomers + before, stretch.members + resume, after * sizeof(Member))
        stretch = Stretch(node=heaviest, members=self.newcomers, count=before + after)
        return notes[heaviest].errors_below + self._estimate(stretch, True)

    cdef double _estimate(self, Stretch stretch, bint on_top) except? -1 nogil:
        """The errors of a subtree's leaves on these rows, or what they add `on_top` of its own."""
        cdef Py_ssize_t outer_depth = self.descent.depth
        cdef double errors = 0
        while True:
            if stretch.count and self.draft.child_count(stretch.node):
                self.descent.open(stretch, self.draft.router, on_top)
            elif stretch.count:
                if on_top:
                    self._tally_leaf(stretch.node)
                    errors -= self.draft.notes[stretch.node].errors_below
                errors += estimated_errors(
                    self.confidence, self.draft.tally.summarise(stretch.members, stretch.count)
                )
            while self.descent.depth > outer_depth:
                if self.descent.advance(&stretch):
                    break
            else:
                return errors

    cdef void _tally_leaf(self, Py_ssize_t leaf) noexcept nogil:
        cdef const Node* node = &self.draft.builder.nodes[leaf]
        cdef const ClassWeight* entries = self.draft.builder.entries + node.first_entry
        cdef Py_ssize_t index
        for index in range(node.entry_count):
            self.draft.tally.add(entries[index].label, entries[index].weight)


def prune_by_estimate(Draft draft, confidence, bint raises):
    cdef Pruner pruner = Pruner(draft, confidence, raises)
    cdef GroupStack owner = GroupStack()
    cdef Group* root = owner.push(1)
    draft.sample.fill(root, draft.growing_rows)
    with nogil:
        pruner.prune(Stretch(node=0, members=root.members, count=root.count))
