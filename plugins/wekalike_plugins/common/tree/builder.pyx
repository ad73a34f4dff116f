"""A tree under construction."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, uint8_t
from libc.stdlib cimport free

from wekalike.native.memory cimport reserve
from wekalike_plugins.common.tree.nodes cimport EMPTY, LEAF, branch_count, is_split

import numpy as np

from wekalike.plugin import require_memory
from wekalike_plugins.common.tree.tree import Tree

cdef enum:
    BYTES_PER_NODE = 250  # with room to grow, and what the learner keeps beside it


@cython.final
cdef class TreeBuilder:
    """Starts as one leaf, node 0. Kernels may write to `nodes` directly."""

    def __cinit__(self):
        self.add_leaves(1)

    def __dealloc__(self):
        free(self.nodes)
        free(self.entries)

    cdef Py_ssize_t split(
        self, Py_ssize_t node, int kind, Py_ssize_t attribute, double threshold
    ) except -1 nogil:
        """Give the node a test and new leaves with a share of 0. Return the first of them."""
        cdef Py_ssize_t first_child = self.add_leaves(branch_count(kind, threshold))
        self.nodes[node].kind = kind
        self.nodes[node].attribute = <int32_t>attribute
        self.nodes[node].threshold = threshold
        self.nodes[node].first_child = <int32_t>first_child
        return first_child

    cdef int set_weights(
        self, Py_ssize_t node, const int32_t* labels, const double* weights, Py_ssize_t count
    ) except -1 nogil:
        """Replace the node's class weights. `labels` rise; NULL stands for 0, 1, 2 and so on.

        Zeros are left out. With a numeric class, pass the mean as the only weight.
        """
        cdef Py_ssize_t place, end = self.entry_count
        reserve(&self.entries, &self.entry_capacity, end + count, sizeof(ClassWeight))
        for place in range(count):
            self.entries[end].label = <int32_t>place if labels == NULL else labels[place]
            self.entries[end].weight = weights[place]
            end += weights[place] != 0
        self.nodes[node].first_entry = self.entry_count
        self.nodes[node].entry_count = <int32_t>(end - self.entry_count)
        self.entry_count = end
        return 0

    def origins(self, roots=(0,)):
        """For each node of the finished tree, its number here."""
        order = np.empty(self.node_count, dtype=np.intp)
        cdef Py_ssize_t[::1] places = order
        cdef Py_ssize_t listed = 0, root
        for root in roots:
            listed += self._list_reachable(root, &places[listed])
        return order[:listed]

    def finish(self, roots=(0,), bint keeps_neighbours=True):
        """The nodes that the root still reaches, as a `Tree`; with more roots, tree after tree."""
        cdef const Py_ssize_t[::1] order = self.origins(roots)
        cdef Py_ssize_t size = order.shape[0], place, entry, entry_total = 0, next_child = 0
        cdef const Node* node
        with nogil:
            for place in range(size):
                entry_total += self._entries_needed(&self.nodes[order[place]])
        if entry_total > INT32_MAX:
            raise MemoryError()
        arrays = {
            "kinds": np.empty(size, np.uint8),
            "attributes": np.zeros(size, np.int32),
            "thresholds": np.zeros(size),
            "first_children": np.zeros(size, np.int32),
            "shares": np.empty(size),
            "entry_starts": np.zeros(size + 1, np.int32),
            "entry_classes": np.empty(entry_total, np.int32),
            "entry_weights": np.empty(entry_total),
            "neighbours": np.zeros((size, 2)) if keeps_neighbours else None,
        }
        cdef uint8_t[::1] kinds = arrays["kinds"]
        cdef int32_t[::1] attributes = arrays["attributes"]
        cdef double[::1] thresholds = arrays["thresholds"]
        cdef int32_t[::1] first_children = arrays["first_children"]
        cdef double[::1] shares = arrays["shares"]
        cdef int32_t[::1] starts = arrays["entry_starts"]
        cdef int32_t[::1] classes = arrays["entry_classes"]
        cdef double[::1] weights = arrays["entry_weights"]
        cdef double[:, ::1] neighbours = arrays["neighbours"]
        with nogil:
            for place in range(size):
                node = &self.nodes[order[place]]
                kinds[place] = node.kind
                shares[place] = node.share
                next_child += next_child == place  # A root is nobody's child.
                if is_split(node.kind):
                    attributes[place] = node.attribute
                    thresholds[place] = node.threshold
                    if keeps_neighbours:
                        neighbours[place, 0] = node.neighbours.below
                        neighbours[place, 1] = node.neighbours.above
                    first_children[place] = <int32_t>next_child
                    next_child += branch_count(node.kind, node.threshold)
                starts[place + 1] = starts[place] + <int32_t>self._entries_needed(node)
                for entry in range(starts[place + 1] - starts[place]):
                    classes[starts[place] + entry] = self.entries[node.first_entry + entry].label
                    weights[starts[place] + entry] = self.entries[node.first_entry + entry].weight
        return Tree(**arrays)

    cdef Py_ssize_t add_leaves(self, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t first = self.node_count, node
        if first + count > max(self.node_capacity, 1 << 20):
            with gil:  # A test on an attribute of very many labels adds as many nodes.
                require_memory((first + count) * BYTES_PER_NODE, "The growing tree")
        if first + count > INT32_MAX:
            with gil:
                raise MemoryError()
        reserve(&self.nodes, &self.node_capacity, first + count, sizeof(Node))
        for node in range(first, first + count):
            self.nodes[node] = Node(
                threshold=0,
                neighbours=Neighbours(below=0, above=0),
                share=0,
                first_entry=0,
                entry_count=0,
                kind=LEAF,
                attribute=0,
                first_child=0,
            )
        self.node_count += count
        return first

    cdef Py_ssize_t _list_reachable(self, Py_ssize_t root, Py_ssize_t* order) noexcept nogil:
        """Level by level, which keeps the busiest nodes together in the cache."""
        cdef Py_ssize_t visited = 0, listed = 1, branch
        cdef const Node* node
        order[0] = root
        while visited < listed:
            node = &self.nodes[order[visited]]
            for branch in range(branch_count(node.kind, node.threshold)):
                order[listed] = node.first_child + branch
                listed += 1
            visited += 1
        return listed

    cdef Py_ssize_t _entries_needed(self, const Node* node) noexcept nogil:
        cdef Py_ssize_t branch
        if not is_split(node.kind):
            return node.entry_count
        for branch in range(branch_count(node.kind, node.threshold)):
            if self.nodes[node.first_child + branch].kind == EMPTY:
                return node.entry_count
        return 0
