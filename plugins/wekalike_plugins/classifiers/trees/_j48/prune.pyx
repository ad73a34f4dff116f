"""Pruning by estimated errors, with subtree raising."""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcpy

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport about_at_least
from wekalike_plugins.classifiers.trees._j48.descent cimport Descent, Stretch
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft, Note
from wekalike_plugins.common.c45.estimate cimport Confidence, estimated_errors, is_no_worse
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Member
from wekalike_plugins.common.tree.builder cimport ClassWeight, Node
from wekalike_plugins.common.tree.nodes cimport LEAF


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
                note.meets_missing = self.descent.open(stretch, False) > 0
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
                self.descent.open(stretch, on_top)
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
