"""Error-based pruning, by C4.5's pessimistic estimate, with subtree raising."""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcpy

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport about_at_least
from wekalike_plugins.classifiers.trees._j48.traversal cimport NodeRange, Traversal
from wekalike_plugins.classifiers.trees._j48.working_tree cimport NodeInfo, WorkingTree
from wekalike_plugins.common.c45.class_counts cimport ClassCounts
from wekalike_plugins.common.c45.estimate cimport Confidence, estimated_errors, is_no_worse
from wekalike_plugins.common.c45.training_set cimport Case, Subset, SubsetStack
from wekalike_plugins.common.tree.builder cimport ClassWeight, Node
from wekalike_plugins.common.tree.nodes cimport LEAF


@cython.final
cdef class ErrorBasedPruner(Workspace):
    cdef WorkingTree tree
    cdef Traversal traversal
    cdef ClassCounts counts
    cdef Confidence confidence
    cdef bint raises  # whether subtree raising is on
    cdef Case* added_cases  # those that a raised subtree would get from its siblings

    def __init__(self, WorkingTree tree, confidence, bint raises):
        self.tree, self.counts = tree, tree.class_counts
        self.traversal = Traversal(tree)
        self.confidence.level, self.confidence.deviations = confidence
        self.raises = raises
        self.added_cases = <Case*>self.allocate(tree.training.row_count, sizeof(Case))

    cdef int prune(self, NodeRange span) except -1 nogil:
        """Prune each inner node after its children. One that is raised is entered again."""
        cdef Py_ssize_t raised_depth = -1  # While nodes are entered again: that of the raised one.
        cdef NodeInfo* info
        while True:
            info = &self.tree.infos[span.node]
            if self.tree.child_count(span.node):
                info.meets_missing = self.traversal.open(span, False) > 0
            else:
                if raised_depth >= 0:
                    info.test.kind = LEAF  # It now counts its new rows, not a table.
                self._summarise(span)
                self._make_leaf(span.node)
            while self.traversal.depth and not self.traversal.advance(&span):
                if self.traversal.depth == raised_depth:
                    raised_depth = -1
                if self._prune_node(span):
                    raised_depth = self.traversal.depth if raised_depth < 0 else raised_depth
                    break
            else:
                if self.traversal.depth == 0:
                    return 0

    cdef void _summarise(self, NodeRange span) noexcept nogil:
        cdef NodeInfo* info = &self.tree.infos[span.node]
        info.summary = self.counts.summarise(span.cases, span.count)
        info.case_count = span.count

    cdef int _make_leaf(self, Py_ssize_t node) except -1 nogil:
        """`counts` must still hold the node's class weights."""
        cdef NodeInfo* info = &self.tree.infos[node]
        info.errors_below = estimated_errors(self.confidence, info.summary)
        info.meets_missing = False
        self.tree.builder.nodes[node].kind = LEAF
        return self.tree.builder.set_weights(
            node, self.counts.labels, self.counts.weights, self.counts.size
        )

    cdef int _prune_node(self, NodeRange span) except -1 nogil:
        """Keep the node, make it a leaf, or raise its heaviest branch; return true for the last."""
        cdef NodeInfo* info = &self.tree.infos[span.node]
        cdef Node* node = &self.tree.builder.nodes[span.node]
        cdef Py_ssize_t child, heaviest = node.first_child
        cdef Py_ssize_t end = node.first_child + self.tree.child_count(span.node)
        cdef double as_raised = INFINITY, held = 0
        for child in range(node.first_child, end):
            if about_at_least(self.tree.infos[child].summary.weight, held):
                heaviest, held = child, self.tree.infos[child].summary.weight
        # Raising a leaf would give the same as making the node one.
        if self.raises and self.tree.child_count(heaviest):
            as_raised = self._estimate_raised(span, heaviest)
        for child in range(node.first_child, end):
            info.meets_missing |= self.tree.infos[child].meets_missing

        self._summarise(span)
        info.errors_below = self.tree.errors_of_children(span.node)
        cdef double as_leaf = estimated_errors(self.confidence, info.summary)
        if is_no_worse(as_leaf, min(info.errors_below, as_raised)):
            self._make_leaf(span.node)
        elif is_no_worse(as_raised, info.errors_below):
            node[0] = self.tree.builder.nodes[heaviest]
            info.test = self.tree.infos[heaviest].test
            info.was_raised = True
            return True
        return False

    cdef double _estimate_raised(self, NodeRange span, Py_ssize_t heaviest) except? -1 nogil:
        """The errors of the heaviest branch's subtree if it got all of the node's rows."""
        cdef const NodeInfo* infos = self.tree.infos
        if infos[span.node].meets_missing or infos[heaviest].meets_missing:
            span.node = heaviest
            return self._estimate(span, False)
        # No share can change for the rows that are there already, so only the others need go down.
        cdef Py_ssize_t child, before = 0
        for child in range(self.tree.builder.nodes[span.node].first_child, heaviest):
            before += infos[child].case_count
        cdef Py_ssize_t resume = before + infos[heaviest].case_count
        cdef Py_ssize_t after = span.count - resume
        memcpy(self.added_cases, span.cases, before * sizeof(Case))
        memcpy(self.added_cases + before, span.cases + resume, after * sizeof(Case))
        span = NodeRange(node=heaviest, cases=self.added_cases, count=before + after)
        return infos[heaviest].errors_below + self._estimate(span, True)

    cdef double _estimate(self, NodeRange span, bint on_top) except? -1 nogil:
        """The errors of a subtree's leaves on these rows, or what they add `on_top` of its own."""
        cdef Py_ssize_t outer_depth = self.traversal.depth
        cdef double errors = 0
        while True:
            if span.count and self.tree.child_count(span.node):
                self.traversal.open(span, on_top)
            elif span.count:
                if on_top:
                    self._count_leaf(span.node)
                    errors -= self.tree.infos[span.node].errors_below
                errors += estimated_errors(
                    self.confidence, self.counts.summarise(span.cases, span.count)
                )
            while self.traversal.depth > outer_depth:
                if self.traversal.advance(&span):
                    break
            else:
                return errors

    cdef void _count_leaf(self, Py_ssize_t leaf) noexcept nogil:
        cdef const Node* node = &self.tree.builder.nodes[leaf]
        cdef const ClassWeight* entries = self.tree.builder.entries + node.first_entry
        cdef Py_ssize_t index
        for index in range(node.entry_count):
            self.counts.add(entries[index].label, entries[index].weight)


def prune_by_estimate(WorkingTree tree, confidence, bint raises):
    cdef ErrorBasedPruner pruner = ErrorBasedPruner(tree, confidence, raises)
    cdef SubsetStack owner = SubsetStack()
    cdef Subset* root = owner.push(1)
    tree.training.fill(root, tree.growing_rows)
    with nogil:
        pruner.prune(NodeRange(node=0, cases=root.cases, count=root.count))
