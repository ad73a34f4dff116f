"""A C4.5 tree that is built only until one of its subtrees withstands pruning."""

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport reserve
from wekalike.native.tolerant cimport about_at_least, about_at_most, clearly_greater, clearly_less
from wekalike_plugins.common.c45.chooser cimport Chooser
from wekalike_plugins.common.c45.estimate cimport estimated_errors, is_no_worse
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, GroupStack, Sample, release
from wekalike_plugins.common.c45.tally cimport Tally, is_settled
from wekalike_plugins.common.tree.nodes cimport branch_count


@cython.final
cdef class PartialTree:
    def __init__(self, Sample sample, Router router, rules, confidence):
        """Without a `confidence`, nothing is pruned."""
        self._groups = GroupStack()
        self.chooser = Chooser(sample, rules, sample.row_count)
        self._router = router
        self._tally = Tally(sample.class_count)
        self._prunes = confidence is not None
        if self._prunes:
            self._confidence.level, self._confidence.deviations = confidence

    def __dealloc__(self):
        free(self.nodes)

    cdef int build(self, Group* root) except -1 nogil:
        """Afterwards `chosen_child` leads from the root to the heaviest leaf that was built."""
        cdef Py_ssize_t node = self._add_nodes(1), child
        self._describe(node, root)
        cdef bint is_open = self._expand(node, root)
        while is_open:  # All the children that the node has built so far are leaves.
            child = self._next_child(&self.nodes[node])
            if child == 0:
                self._conclude(&self.nodes[node], True)
                is_open = node != 0 and self.nodes[node].chosen_child == 0
                if is_open:
                    node = self.nodes[node].parent
            elif self._expand(child, root):
                node = child
        while node != 0:
            node = self.nodes[node].parent
            self._conclude(&self.nodes[node], False)
        self._groups.drop_to(0)
        return 0

    cdef Py_ssize_t _add_nodes(self, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t first = self._groups.size
        reserve(&self.nodes, &self._capacity, first + count, sizeof(Node))
        memset(self.nodes + first, 0, count * sizeof(Node))
        self._groups.push(count)
        return first

    cdef void _describe(self, Py_ssize_t node, const Group* group) noexcept nogil:
        cdef Node* described = &self.nodes[node]
        described.summary = self._tally.summarise(group.members, group.count)
        described.path_weight = described.summary.weight
        described.entropy = self._tally.entropy(described.summary.weight)

    cdef int _expand(self, Py_ssize_t node, Group* root) except -1 nogil:
        """Give the node a test and children, unless it is a leaf. Return whether it has them."""
        cdef Group* group = &self._groups.groups[node] if node else root
        cdef Py_ssize_t first, count, child
        self.nodes[node].is_built = True
        if is_settled(self.nodes[node].summary, self.chooser.least_weight):
            return False
        if not self.chooser.choose(group, &self.nodes[node].test):
            return False
        count = branch_count(self.nodes[node].test.kind, self.nodes[node].test.limit)
        first = self._add_nodes(count)
        self.nodes[node].first_child = self.nodes[node].first_unchecked = first
        cdef Group* groups = self._groups.groups
        group = &groups[node] if node else root
        self._router.split(&self.nodes[node].test, group, &groups[first])
        for child in range(first, first + count):
            self.nodes[child].parent = node
            self._describe(child, &groups[child])
            if not is_settled(self.nodes[child].summary, self.chooser.least_weight):
                self.chooser.hand_down(self._router, group, &groups[child], child - first)
        release(&groups[node])
        return True

    cdef Py_ssize_t _next_child(self, Node* node) noexcept nogil:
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

    cdef bint _may_be_built(self, const Node* node) noexcept nogil:
        return not (node.is_built or clearly_less(node.summary.weight, self.chooser.least_weight))

    cdef void _conclude(self, Node* node, bint has_only_leaves) noexcept nogil:
        """Make the node a leaf, or choose the child that its path takes."""
        cdef Py_ssize_t end = node.first_child + branch_count(node.test.kind, node.test.limit)
        cdef Py_ssize_t index
        cdef double as_tree = 0, heaviest = 0
        cdef const Node* child
        if has_only_leaves and self._prunes:
            for index in range(node.first_child, end):
                as_tree += estimated_errors(self._confidence, self.nodes[index].summary)
            if is_no_worse(estimated_errors(self._confidence, node.summary), as_tree):
                return
        for index in range(node.first_child, end):
            child = &self.nodes[index]
            if child.is_built and about_at_least(child.summary.weight, self.chooser.least_weight):
                if clearly_greater(child.path_weight, heaviest):
                    node.chosen_child = index
                    node.path_weight = heaviest = child.path_weight
