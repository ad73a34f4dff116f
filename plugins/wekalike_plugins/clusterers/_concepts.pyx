"""Growing a tree of concepts by category utility, and sorting rows into it.

A concept's statistics are one row of numbers. A nominal attribute has the count of each label and
then their total; a numeric one has the count, the mean, and the sum of squares about it.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, M_PI, isnan, sqrt
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

import numpy as np

cdef double NORMAL = 1 / (2 * sqrt(M_PI))


@cython.final
@cython.trashcan(True)
cdef class _Concept:
    cdef double* statistics
    cdef double size
    cdef double merit  # under the parent that it was last rated for
    cdef double utility  # of its list, if it hosts the row
    cdef list rows, children

    def __cinit__(self, Py_ssize_t slots):
        self.statistics = <double*>calloc(slots + 1, sizeof(double))
        if self.statistics == NULL:
            raise MemoryError
        self.rows, self.children = [], []

    def __dealloc__(self):
        free(self.statistics)


@cython.final
cdef class Concepts:
    cdef const double[:, ::1] cells
    cdef const Py_ssize_t[::1] starts
    cdef const uint8_t[::1] nominal
    cdef Py_ssize_t width, slots
    cdef double acuity, cutoff
    cdef readonly Py_ssize_t merges, splits

    def __init__(self, cells, starts, nominal, double acuity):
        self.cells, self.starts, self.nominal, self.acuity = cells, starts, nominal, acuity
        self.width, self.slots = len(nominal), starts[len(nominal)]

    def grow(self, double cutoff):
        cdef _Concept concept, root = self._over([0])
        cdef Py_ssize_t row, number, slot
        self.cutoff = cutoff
        for row in range(1, self.cells.shape[0]):
            PyErr_CheckSignals()
            concept = root
            while concept is not None:
                concept = self._insert(concept, row)
        listed, parents, waiting = [], [], [(root, -1)]
        while waiting:
            concept, parent = waiting.pop()
            waiting += [(child, len(listed)) for child in reversed(concept.children)]
            listed.append(concept)
            parents.append(parent)
        cdef double[:, ::1] statistics = np.empty((len(listed), self.slots))
        for number, concept in enumerate(listed):
            for slot in range(self.slots):
                statistics[number, slot] = concept.statistics[slot]
        sizes = [len(concept.rows) for concept in listed]
        return np.array(parents, dtype=np.intp), np.array(sizes, dtype=np.intp), statistics.base

    def assign(
        self,
        const Py_ssize_t[::1] children,
        const Py_ssize_t[::1] firsts,
        const Py_ssize_t[::1] sizes,
        const double[:, ::1] statistics,
    ):
        cdef Py_ssize_t[::1] reached = np.zeros(self.cells.shape[0], dtype=np.intp)
        cdef double[::1] merits = np.zeros(sizes.shape[0])
        cdef uint8_t[::1] is_rated = np.zeros(sizes.shape[0], dtype=np.uint8)
        cdef _Concept leaf, trial = _Concept(self.slots)
        cdef Py_ssize_t row, node, first, count, place, child, host
        cdef const double* parent
        cdef double best, utility, kept
        for row in range(self.cells.shape[0]):
            PyErr_CheckSignals()
            node, leaf = 0, self._over([row])
            while firsts[node + 1] > firsts[node]:
                first, count = firsts[node], firsts[node + 1] - firsts[node]
                parent = &statistics[node, 0]
                for place in range(first, first if is_rated[node] else first + count):
                    child = children[place]
                    merits[place] = self._merit(
                        &statistics[child, 0], sizes[child], parent, sizes[node]
                    )
                is_rated[node] = True
                host, best = -1, self._merit(leaf.statistics, 1, parent, sizes[node])
                best = (_total(&merits[first], count) + best) / (count + 1)
                for place in range(first, first + count):
                    child, kept = children[place], merits[place]
                    memcpy(trial.statistics, &statistics[child, 0], self.slots * sizeof(double))
                    self._count(trial, row, 1)
                    merits[place] = self._merit(
                        trial.statistics, sizes[child] + 1, parent, sizes[node]
                    )
                    utility = _total(&merits[first], count) / count
                    merits[place] = kept
                    if utility > best:
                        host, best = child, utility
                if host < 0:
                    break
                node = host
            reached[row] = node
        return reached.base

    cdef _Concept _insert(self, _Concept node, Py_ssize_t row):
        """Take one step down, and return the concept at which the insertion goes on, if any."""
        cdef _Concept host, merged, leaf = self._over([row])
        cdef double best, utility
        cdef list opened = None
        self._count(node, row, 1)
        if not node.children:
            node.children = [self._over(node.rows[:]), leaf]
            self._rate_all(node, node.children)
            best, host = _utility(node.children), None
        else:
            best, host, merged, chosen = self._best_move(node, node.children, leaf, row)
            if host.children:
                opened = [each for each in node.children if each is not host] + host.children
                utility = self._best_move(node, opened, leaf, row)[0]
                best, opened = (utility, opened) if utility > best else (best, None)
            if opened is not None:
                self.splits += 1
            elif chosen is leaf:
                node.children.append(leaf)
                host = None
            elif chosen is merged:
                self.merges += 1
                node.children[len(node.children) - 2:] = [merged]
                host = merged
        if best < self.cutoff:
            node.children, host = [], None
        elif opened is not None:
            node.children = opened
            self._count(node, row, -1)
            return node
        node.rows.append(row)
        return host

    cdef tuple _best_move(self, _Concept node, list children, _Concept leaf, Py_ssize_t row):
        """The best utility, the best host, any merged concept, and the one that the row joins.

        Each trial leaves its rounding, and rating a merge moves its two concepts to the end.
        """
        cdef _Concept child, host = None, second = None, merged = None, chosen = leaf
        cdef double best, utility
        self._rate_all(node, children)
        for child in children:
            self._count(child, row, 1)
            self._rate(node, child)
            child.utility = _utility(children)
            self._count(child, row, -1)
            self._rate(node, child)
            if host is None or child.utility > host.utility:
                host, second = child, host
            elif second is None or child.utility > second.utility:
                second = child
        self._rate(node, leaf)
        best = _utility([*children, leaf])
        if host.utility > best:
            best, chosen = host.utility, host
        if host is not children[0]:
            others = [child for child in children if child is not host and child is not second]
            merged = self._over(host.rows + second.rows)
            merged.children = [host, second]
            self._count(merged, row, 1)
            self._rate(node, merged)
            utility = _utility([*others, merged])
            self._count(merged, row, -1)
            children[:] = [*others, host, second]
            if utility > best:
                best, chosen = utility, merged
        return best, host, merged, chosen

    cdef _Concept _over(self, list rows):
        cdef _Concept concept = _Concept(self.slots)
        concept.rows = rows
        for row in rows:
            self._count(concept, row, 1)
        return concept

    cdef inline void _count(self, _Concept concept, Py_ssize_t row, double sign) noexcept:
        """Add a row to the statistics, or with a sign of -1 withdraw it."""
        cdef Py_ssize_t column
        cdef const double* cells = &self.cells[row, 0]
        cdef double* own
        cdef double value, step
        concept.size += sign
        for column in range(self.width):
            value, own = cells[column], concept.statistics + self.starts[column]
            if isnan(value):
                continue
            if self.nominal[column]:
                own[<Py_ssize_t>value] += sign
                concept.statistics[self.starts[column + 1] - 1] += sign
                continue
            own[0] += sign
            if own[0] == 0:
                own[1] = own[2] = 0
            else:
                step = sign * (value - own[1])
                own[1] += step / own[0]
                own[2] += step * (value - own[1])

    cdef void _rate_all(self, _Concept node, list children) noexcept:
        for child in children:
            self._rate(node, child)

    cdef inline void _rate(self, _Concept node, _Concept child) noexcept:
        child.merit = self._merit(child.statistics, child.size, node.statistics, node.size)

    cdef double _merit(
        self, const double* own, double size, const double* parent, double parent_size
    ) noexcept:
        cdef Py_ssize_t column, slot, last
        cdef double total = 0, ours, theirs
        for column in range(self.width):
            slot, last = self.starts[column], self.starts[column + 1] - 1
            if not self.nominal[column]:
                total += self._sharpness(own + slot) - self._sharpness(parent + slot)
                continue
            for slot in range(slot, last):
                ours = own[slot] / own[last] if own[slot] > 0 else 0
                theirs = parent[slot] / parent[last] if parent[slot] > 0 else 0
                total += (ours - theirs) * (ours + theirs)
        return size / parent_size * total

    cdef inline double _sharpness(self, const double* own) noexcept:
        cdef double deviation = sqrt(own[2] / (own[0] - 1)) if own[0] > 1 and own[2] > 0 else 0
        return NORMAL / (deviation if self.acuity < deviation < INFINITY else self.acuity)


cdef inline double _total(const double* values, Py_ssize_t count) noexcept:
    cdef Py_ssize_t place
    cdef double total = 0
    for place in range(count):
        total += values[place]
    return total


cdef double _utility(list children) noexcept:
    cdef double total = 0
    for child in children:
        total += (<_Concept>child).merit
    return total / len(children)
