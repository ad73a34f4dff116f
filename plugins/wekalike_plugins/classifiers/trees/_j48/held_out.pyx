"""Pruning by the errors on rows that did not grow the tree."""

from wekalike.native.tolerant cimport about_at_most, about_equal
from wekalike_plugins.common.c45.tally cimport Summary
from wekalike_plugins.classifiers.trees._j48.draft cimport Draft, Note, Pending
from wekalike_plugins.common.tree.nodes cimport LEAF

import numpy as np


def prune_on_held_out(Draft draft, held_out_rows):
    """Make a leaf of every subtree that gets no fewer held-out rows wrong than its root."""
    cdef Pending pending = Pending(draft, held_out_rows)
    cdef double[::1] own_errors = np.zeros(draft.builder.node_count)
    cdef Py_ssize_t node, place
    cdef Note* note
    with nogil:
        while pending.pop():
            note = &draft.notes[pending.node]
            for place in range(pending.group.count):
                if pending.group.members[place].label != note.summary.majority:
                    own_errors[pending.node] += pending.group.members[place].weight
            if draft.child_count(pending.node):
                _pass_down(draft, pending)
        for node in reversed(range(draft.builder.node_count)):
            note = &draft.notes[node]
            note.errors_below = draft.errors_of_children(node)
            if draft.child_count(node) == 0 or about_at_most(own_errors[node], note.errors_below):
                draft.builder.nodes[node].kind = LEAF
                note.errors_below = own_errors[node]


cdef int _pass_down(Draft draft, Pending pending) except -1 nogil:
    """Divide held-out rows by the shares of the training rows."""
    cdef const Note* note = &draft.notes[pending.node]
    cdef Py_ssize_t first = draft.builder.nodes[pending.node].first_child, branch
    cdef Summary* child
    draft.router.route(&note.test, pending.group.members, pending.group.count)
    for branch in range(draft.router.branch_count):
        child = &draft.notes[first + branch].summary
        draft.router.shares[branch] = child.weight / note.summary.weight
        if about_equal(child.weight, 0):
            child.majority = note.summary.majority
    return draft.router.divide(&pending.group, pending.push(first, draft.router.branch_count))
