"""Cost-complexity pruning: cutting back a tree one weakest link at a time."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

import numpy as np


cdef enum:
    INNER
    CUT  # A leaf until the cuts are undone.
    LEAF


cdef class CostComplexityPruner:
    # By node, depth first:
    cdef const Py_ssize_t[::1] parents, own_rounds
    cdef const double[::1] errors, test_errors  # of its own model
    cdef Py_ssize_t[::1] subtree_ends  # the first node that is not below it
    cdef uint8_t[::1] states  # INNER, CUT or LEAF
    cdef Py_ssize_t[::1] leaves  # in its subtree, as that stands
    cdef double[::1] leaf_errors  # their training errors
    cdef uint8_t[::1] has_idle_leaf  # A child is a leaf that ran no round of its own.

    cdef Py_ssize_t[::1] reached  # the nodes of the tree as it stands
    cdef Py_ssize_t size, rows  # the numbers of nodes and of training rows
    cdef Py_ssize_t weakest  # the inner node of the least alpha, or -1
    cdef double weakest_alpha

    def __init__(self, nodes):
        cdef Py_ssize_t node, parent
        self.size, self.rows = len(nodes), nodes[0].rows
        self.parents = np.array([each.parent for each in nodes], dtype=np.intp)
        self.own_rounds = np.array([each.own_rounds for each in nodes], dtype=np.intp)
        self.errors = np.array([each.errors for each in nodes], dtype=np.float64)
        self.test_errors = np.array([each.test_errors for each in nodes], dtype=np.float64)
        self.states = np.array([INNER if each.test else LEAF for each in nodes], dtype=np.uint8)
        self.leaves, self.reached = np.empty((2, self.size), dtype=np.intp)
        self.has_idle_leaf = np.empty(self.size, dtype=np.uint8)
        self.leaf_errors = np.empty(self.size)
        self.subtree_ends = np.arange(1, self.size + 1, dtype=np.intp)
        for node in range(self.size - 1, 0, -1):
            parent = self.parents[node]
            self.subtree_ends[parent] = max(self.subtree_ends[parent], self.subtree_ends[node])

    def path(self):
        self._find_weakest_link()
        alphas, test_errors = [0.0], [self._test_errors()]
        while self.weakest >= 0:
            self.states[self.weakest] = CUT
            alphas.append(self.weakest_alpha)
            test_errors.append(self._test_errors())
            with nogil:
                self._find_weakest_link()
        return np.array([*alphas, 1.0]), np.array(test_errors)

    def prune(self, double alpha):
        states = np.asarray(self.states)
        states[states == CUT] = INNER
        with nogil:
            self._find_weakest_link()
            while self.weakest >= 0 and not self.weakest_alpha > alpha:
                self.states[self.weakest] = CUT
                self._find_weakest_link()
        return states != INNER

    cdef inline Py_ssize_t _after(self, Py_ssize_t node) noexcept nogil:
        """The next node, depth first, of the tree as it stands."""
        return node + 1 if self.states[node] == INNER else self.subtree_ends[node]

    cdef double _test_errors(self) noexcept nogil:
        cdef Py_ssize_t node = 0
        cdef double total = 0
        while node < self.size:
            if self.states[node] != INNER:
                total += self.test_errors[node]
            node = self._after(node)
        return total

    cdef void _find_weakest_link(self) noexcept nogil:
        """Drop for good the splits that save no error, and find the weakest of the others.

        A node is judged by its subtree as that was before this search.
        """
        cdef Py_ssize_t node = 0
        cdef double saved, alpha
        self._total_subtrees()
        self.weakest, self.weakest_alpha = -1, INFINITY
        while node < self.size:
            if self.states[node] == INNER:
                saved = self.errors[node] - self.leaf_errors[node]
                alpha = (saved / self.rows) / (self.leaves[node] - 1)
                if saved <= 0:
                    self.states[node] = LEAF
                elif alpha < self.weakest_alpha or self.weakest < 0:
                    self.weakest, self.weakest_alpha = node, alpha
            node = self._after(node)

    cdef void _total_subtrees(self) noexcept nogil:
        """Sibling leaves that ran no round of their own have one model, and count as one leaf."""
        cdef Py_ssize_t place, parent, node = 0, count = 0
        cdef bint is_leaf
        while node < self.size:
            is_leaf = self.states[node] != INNER
            self.leaves[node] = is_leaf
            self.leaf_errors[node] = self.errors[node] if is_leaf else 0
            self.has_idle_leaf[node] = False
            self.reached[count] = node
            count += 1
            node = self._after(node)
        for place in range(count - 1, 0, -1):
            node = self.reached[place]
            parent = self.parents[node]
            self.leaf_errors[parent] += self.leaf_errors[node]
            if self.states[node] == INNER or self.own_rounds[node] > 0:
                self.leaves[parent] += self.leaves[node]
            elif not self.has_idle_leaf[parent]:
                self.has_idle_leaf[parent] = True
                self.leaves[parent] += 1
