"""Growing the full tree, and taking back the splits that gain nothing."""

from wekalike_plugins.common.c45.chooser cimport Chooser
from wekalike_plugins.common.c45.sample cimport Group, Test
from wekalike_plugins.common.c45.tally cimport Summary, is_settled
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft, Note, Pending
from wekalike_plugins.common.tree.nodes cimport LEAF


def grow(Draft draft, rules):
    cdef Pending pending = Pending(draft, draft.growing_rows)
    cdef const Group* root = &pending.stack.groups[0]
    cdef Chooser chooser = Chooser(draft.sample, rules, root.count)
    cdef Test test
    with nogil:
        draft.notes[0].summary = draft.tally.summarise(root.members, root.count)
        while pending.pop():
            if is_settled(draft.notes[pending.node].summary, chooser.least_weight):
                continue
            if chooser.choose(&pending.group, &test):
                _split(draft, chooser, pending, test)


cdef int _split(Draft draft, Chooser chooser, Pending pending, Test test) except -1 nogil:
    cdef const Group* group = &pending.group
    cdef Py_ssize_t first = draft.split(pending.node, test), branch
    cdef Group* children = pending.push(first, draft.child_count(pending.node))
    cdef Summary summary
    draft.router.split(&test, group, children)
    for branch in range(draft.router.branch_count):
        summary = draft.tally.summarise(children[branch].members, children[branch].count)
        draft.notes[first + branch].summary = summary
        if not is_settled(summary, chooser.least_weight):
            chooser.hand_down(draft.router, group, &children[branch], branch)
    return 0


def collapse(Draft draft):
    """Make a leaf of every subtree that gets no fewer training rows wrong than its root."""
    cdef Py_ssize_t node
    cdef Note* note
    for node in reversed(range(draft.builder.node_count)):  # Children come after their parent.
        note = &draft.notes[node]
        if draft.child_count(node) == 0:
            note.errors_below = note.summary.errors
            continue
        note.errors_below = draft.errors_of_children(node)
        if note.errors_below >= note.summary.errors - 1e-3:
            draft.builder.nodes[node].kind = LEAF
