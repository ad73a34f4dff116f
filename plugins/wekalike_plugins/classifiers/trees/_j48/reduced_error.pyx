"""Reduced-error pruning: by the errors on rows that did not grow the tree."""

from wekalike.native.tolerant cimport about_at_most, about_equal
from wekalike_plugins.classifiers.trees._j48.working_tree cimport NodeInfo, NodeStack, WorkingTree
from wekalike_plugins.common.c45.class_counts cimport ClassSummary
from wekalike_plugins.common.tree.nodes cimport LEAF

import numpy as np


def prune_by_reduced_error(WorkingTree tree, held_out_rows):
    """Make a leaf of every subtree that gets no fewer held-out rows wrong than its root."""
    cdef NodeStack pending = NodeStack(tree, held_out_rows)
    cdef double[::1] own_errors = np.zeros(tree.builder.node_count)
    cdef Py_ssize_t node, place
    cdef NodeInfo* info
    with nogil:
        while pending.pop():
            info = &tree.infos[pending.node]
            for place in range(pending.subset.count):
                if pending.subset.cases[place].label != info.summary.majority:
                    own_errors[pending.node] += pending.subset.cases[place].weight
            if tree.child_count(pending.node):
                _pass_down(tree, pending)
        for node in reversed(range(tree.builder.node_count)):
            info = &tree.infos[node]
            info.errors_below = tree.errors_of_children(node)
            if tree.child_count(node) == 0 or about_at_most(own_errors[node], info.errors_below):
                tree.builder.nodes[node].kind = LEAF
                info.errors_below = own_errors[node]


cdef int _pass_down(WorkingTree tree, NodeStack pending) except -1 nogil:
    """Divide held-out rows by the shares of the training rows."""
    cdef const NodeInfo* info = &tree.infos[pending.node]
    cdef Py_ssize_t first = tree.builder.nodes[pending.node].first_child, branch
    cdef ClassSummary* child
    tree.partitioner.route(&info.test, pending.subset.cases, pending.subset.count)
    for branch in range(tree.partitioner.branch_count):
        child = &tree.infos[first + branch].summary
        tree.partitioner.shares[branch] = child.weight / info.summary.weight
        if about_equal(child.weight, 0):
            child.majority = info.summary.majority
    return tree.partitioner.partition(
        &pending.subset, pending.push(first, tree.partitioner.branch_count)
    )
