"""Growing the full tree, and taking back the splits that gain nothing."""

from wekalike_plugins.classifiers.trees._j48.working_tree cimport NodeInfo, NodeStack, WorkingTree
from wekalike_plugins.common.c45.class_counts cimport ClassSummary, must_be_leaf
from wekalike_plugins.common.c45.splitter cimport GainRatioSplitter
from wekalike_plugins.common.c45.training_set cimport Subset, Test
from wekalike_plugins.common.tree.nodes cimport LEAF


def grow(WorkingTree tree, settings):
    cdef NodeStack pending = NodeStack(tree, tree.growing_rows)
    cdef const Subset* root = &pending.stack.subsets[0]
    cdef GainRatioSplitter splitter = GainRatioSplitter(tree.training, settings, root.count)
    cdef Test test
    with nogil:
        tree.infos[0].summary = tree.class_counts.summarise(root.cases, root.count)
        while pending.pop():
            if must_be_leaf(tree.infos[pending.node].summary, splitter.min_weight):
                continue
            if splitter.find_test(&pending.subset, &test):
                _split(tree, splitter, pending, test)


cdef int _split(
    WorkingTree tree, GainRatioSplitter splitter, NodeStack pending, Test test
) except -1 nogil:
    cdef const Subset* subset = &pending.subset
    cdef Py_ssize_t first = tree.split(pending.node, test), branch
    cdef Subset* children = pending.push(first, tree.child_count(pending.node))
    cdef ClassSummary summary
    tree.partitioner.split(&test, subset, children)
    for branch in range(tree.partitioner.branch_count):
        summary = tree.class_counts.summarise(children[branch].cases, children[branch].count)
        tree.infos[first + branch].summary = summary
        if not must_be_leaf(summary, splitter.min_weight):
            splitter.inherit_lists(tree.partitioner, subset, &children[branch], branch)
    return 0


def collapse(WorkingTree tree):
    """Make a leaf of every subtree that gets no fewer training rows wrong than its root."""
    cdef Py_ssize_t node
    cdef NodeInfo* info
    for node in reversed(range(tree.builder.node_count)):  # Children come after their parent.
        info = &tree.infos[node]
        if tree.child_count(node) == 0:
            info.errors_below = info.summary.errors
            continue
        info.errors_below = tree.errors_of_children(node)
        if info.errors_below >= info.summary.errors - 1e-3:
            tree.builder.nodes[node].kind = LEAF
