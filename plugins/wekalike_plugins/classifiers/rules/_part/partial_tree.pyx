"""A C4.5 tree that is built only until one of its subtrees withstands pruning."""

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport reserve
from wekalike.native.tolerant cimport about_at_least, about_at_most, clearly_greater, clearly_less
from wekalike_plugins.common.c45.class_counts cimport ClassCounts, must_be_leaf
from wekalike_plugins.common.c45.estimate cimport estimated_errors, is_no_worse
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.splitter cimport GainRatioSplitter
from wekalike_plugins.common.c45.training_set cimport Subset, SubsetStack, TrainingSet, release
from wekalike_plugins.common.tree.nodes cimport branch_count


@cython.final
cdef class PartialTree:
    def __init__(self, TrainingSet training, Partitioner partitioner, settings, confidence):
        """Without a `confidence`, nothing is pruned."""
        self._subsets = SubsetStack()
        self.splitter = GainRatioSplitter(training, settings, training.row_count)
        self._partitioner = partitioner
        self._class_counts = ClassCounts(training.class_count)
        self._prunes = confidence is not None
        if self._prunes:
            self._confidence.level, self._confidence.deviations = confidence

    def __dealloc__(self):
        free(self.nodes)

    cdef int build(self, Subset* root) except -1 nogil:
        """Afterwards `chosen_child` leads from the root to the heaviest leaf that was built."""
        cdef Py_ssize_t node = self._add_nodes(1), child
        self._summarise(node, root)
        cdef bint is_open = self._expand(node, root)
        while is_open:  # All the children that the node has built so far are leaves.
            child = self._next_child(&self.nodes[node])
            if child == 0:
                self._prune_or_choose(&self.nodes[node], True)
                is_open = node != 0 and self.nodes[node].chosen_child == 0
                if is_open:
                    node = self.nodes[node].parent
            elif self._expand(child, root):
                node = child
        while node != 0:
            node = self.nodes[node].parent
            self._prune_or_choose(&self.nodes[node], False)
        self._subsets.drop_to(0)
        return 0

    cdef Py_ssize_t _add_nodes(self, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t first = self._subsets.size
        reserve(&self.nodes, &self._capacity, first + count, sizeof(PartialNode))
        memset(self.nodes + first, 0, count * sizeof(PartialNode))
        self._subsets.push(count)
        return first

    cdef void _summarise(self, Py_ssize_t node, const Subset* subset) noexcept nogil:
        cdef PartialNode* described = &self.nodes[node]
        described.summary = self._class_counts.summarise(subset.cases, subset.count)
        described.path_weight = described.summary.weight
        described.entropy = self._class_counts.entropy(described.summary.weight)

    cdef int _expand(self, Py_ssize_t node, Subset* root) except -1 nogil:
        """Give the node a test and children, unless it is a leaf. Return whether it has them."""
        cdef Subset* subset = &self._subsets.subsets[node] if node else root
        cdef Py_ssize_t first, count, child
        self.nodes[node].is_built = True
        if must_be_leaf(self.nodes[node].summary, self.splitter.min_weight):
            return False
        if not self.splitter.find_test(subset, &self.nodes[node].test):
            return False
        count = branch_count(self.nodes[node].test.kind, self.nodes[node].test.limit)
        first = self._add_nodes(count)
        self.nodes[node].first_child = self.nodes[node].first_unchecked = first
        cdef Subset* subsets = self._subsets.subsets
        subset = &subsets[node] if node else root
        self._partitioner.split(&self.nodes[node].test, subset, &subsets[first])
        for child in range(first, first + count):
            self.nodes[child].parent = node
            self._summarise(child, &subsets[child])
            if not must_be_leaf(self.nodes[child].summary, self.splitter.min_weight):
                self.splitter.inherit_lists(
                    self._partitioner, subset, &subsets[child], child - first
                )
        release(&subsets[node])
        return True

    cdef Py_ssize_t _next_child(self, PartialNode* node) noexcept nogil:
        """The first pure child that may be built, or else the purest; 0 if there is none."""
        cdef Py_ssize_t end = node.first_child + branch_count(node.test.kind, node.test.limit)
        cdef Py_ssize_t child, purest = 0
        cdef double lowest = INFINITY
        while node.first_unchecked < end:
            child = node.first_unchecked
            node.first_unchecked += 1
            if self._may_be_built(&self.nodes[child]):
                if about_at_most(self.nodes[child].entropy, 0):
                    return child
        for child in range(node.first_child, end):
            if self._may_be_built(&self.nodes[child]):
                if clearly_less(self.nodes[child].entropy, lowest):
                    purest, lowest = child, self.nodes[child].entropy
        return purest

    cdef bint _may_be_built(self, const PartialNode* node) noexcept nogil:
        return not (node.is_built or clearly_less(node.summary.weight, self.splitter.min_weight))

    cdef void _prune_or_choose(self, PartialNode* node, bint has_only_leaves) noexcept nogil:
        """Make the node a leaf, or find_test the child that its path takes."""
        cdef Py_ssize_t end = node.first_child + branch_count(node.test.kind, node.test.limit)
        cdef Py_ssize_t index
        cdef double as_tree = 0, heaviest = 0
        cdef const PartialNode* child
        if has_only_leaves and self._prunes:
            for index in range(node.first_child, end):
                as_tree += estimated_errors(self._confidence, self.nodes[index].summary)
            if is_no_worse(estimated_errors(self._confidence, node.summary), as_tree):
                return
        for index in range(node.first_child, end):
            child = &self.nodes[index]
            if child.is_built and about_at_least(child.summary.weight, self.splitter.min_weight):
                if clearly_greater(child.path_weight, heaviest):
                    node.chosen_child = index
                    node.path_weight = heaviest = child.path_weight
