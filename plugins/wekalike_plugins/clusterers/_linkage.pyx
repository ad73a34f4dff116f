"""Merging the two closest clusters until one is left. A cluster is named after its first row."""

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t, uint8_t

from wekalike.native.bits cimport prefetch
from wekalike.native.signals cimport check_signals
from wekalike_plugins.clusterers._points cimport Points, pair_sum

import numpy as np

LINKS = ("SINGLE", "COMPLETE", "AVERAGE", "MEAN", "CENTROID", "WARD", "ADJCOMPLETE")

cdef enum:
    SINGLE, COMPLETE, AVERAGE, MEAN, CENTROID, WARD, ADJCOMPLETE

cdef double NEAR_TIE = 1e-10  # Sums in another order differ by far less.


cdef struct Entry:
    double link
    int32_t pair  # one * rows + other
    int32_t merges  # how many there had been when it entered


cdef class _Clusters:
    """The live clusters, and the link of any two."""

    cdef Py_ssize_t rows, merges, work
    cdef int kind
    cdef bint sums_in_order
    cdef Points points
    cdef const double[:, ::1] cells
    cdef double[:, ::1] scaled, means, scratch
    # For two clusters: their link, their greatest distance, or the sum of their distances.
    cdef double[::1] between
    # For one: its greatest distance, the sum of its distances, or that of those to its mean.
    cdef double[::1] within
    cdef Py_ssize_t[::1] sizes, following, last, joined
    cdef Py_ssize_t[:, ::1] pairs
    cdef double[::1] heights

    def __init__(self, link, between, Points points, cells, bint sums_in_order):
        cdef Py_ssize_t one, other
        self.rows = rows = len(cells)
        self.kind, self.between, self.points, self.cells = LINKS.index(link), between, points, cells
        self.sums_in_order = sums_in_order and self.kind in (AVERAGE, MEAN)
        self.within, self.sizes = np.zeros(rows), np.ones(rows, dtype=np.intp)
        self.following = np.full(rows, -1, dtype=np.intp)
        self.last, self.joined = np.arange(rows, dtype=np.intp), np.empty(rows, dtype=np.intp)
        self.pairs, self.heights = np.empty((rows - 1, 2), dtype=np.intp), np.empty(rows - 1)
        if self.kind not in (CENTROID, WARD):
            return
        self.scaled = np.empty((rows, points.metric.width))
        self.scratch = np.empty((2, cells.shape[1]))
        for one in range(self.rows):
            points.scale(&self.cells[one, 0], &self.scaled[one, 0])
        self.means = np.array(self.scaled)
        if self.kind == WARD:
            for one in range(self.rows):
                self.within[one] = self._scatter(self._list(one, -1))
            for one in range(self.rows):
                for other in range(one + 1, self.rows):
                    self._between(one, other)[0] = self._ward(one, other)

    cdef inline double* _between(self, Py_ssize_t one, Py_ssize_t other) noexcept nogil:
        if one > other:
            one, other = other, one
        return &self.between[one * (2 * self.rows - one - 3) // 2 + other - 1]

    cdef inline double link(self, Py_ssize_t one, Py_ssize_t other) except? -1 nogil:
        cdef double total = self._between(one, other)[0]
        cdef Py_ssize_t size = self.sizes[one] + self.sizes[other]
        if self.sums_in_order:
            total = self._sum_in_order(one, other)
        elif self.kind == MEAN:
            total += self.within[one] + self.within[other]
        if self.kind == AVERAGE:
            return total / (self.sizes[one] * self.sizes[other])
        if self.kind == MEAN:
            return total / (size * (size - 1) // 2)
        if self.kind == ADJCOMPLETE:
            return total - max(self.within[one], self.within[other])
        return total

    cdef int merge(self, Py_ssize_t one, Py_ssize_t other, double height) except -1 nogil:
        cdef Py_ssize_t third
        cdef double* kept
        cdef double theirs = self._between(one, other)[0]
        self.pairs[self.merges, 0], self.pairs[self.merges, 1] = one, other
        self.heights[self.merges] = height
        self.merges += 1
        self.following[self.last[one]], self.last[one] = other, self.last[other]
        self.sizes[one], self.sizes[other] = self.sizes[one] + self.sizes[other], 0
        if self.kind == ADJCOMPLETE:
            self.within[one] = max(self.within[one], self.within[other], theirs)
        elif self.kind == MEAN:
            self.within[one] += self.within[other] + theirs
        elif self.kind == WARD:
            self.within[one] = self._scatter(self._list(one, -1))
        elif self.kind == CENTROID:
            self._take_mean(self._list(one, -1), &self.means[one, 0])
        check_signals(&self.work, self.rows)
        for third in range(0 if self.sums_in_order else self.rows):
            if third == one or not self.sizes[third]:
                continue
            kept, theirs = self._between(one, third), self._between(other, third)[0]
            if self.kind == SINGLE:
                kept[0] = min(kept[0], theirs)
            elif self.kind in (COMPLETE, ADJCOMPLETE):
                kept[0] = max(kept[0], theirs)
            elif self.kind == CENTROID:
                kept[0] = self._distance(&self.means[one, 0], &self.means[third, 0])
            elif self.kind == WARD:
                kept[0] = self._ward(min(one, third), max(one, third))
            else:
                kept[0] += theirs
        return 0

    cdef Py_ssize_t _list(self, Py_ssize_t one, Py_ssize_t other) noexcept nogil:
        """Put the rows of one cluster, and of another unless that is -1, into `joined`."""
        cdef Py_ssize_t count = 0
        while one >= 0:
            self.joined[count] = one
            count += 1
            one = self.following[one]
            if one < 0:
                one, other = other, -1
        return count

    cdef double _sum_in_order(self, Py_ssize_t one, Py_ssize_t other) except? -1 nogil:
        cdef Py_ssize_t left, right, count = self._list(one, other), size = self.sizes[one]
        cdef double total = 0
        for left in range(count if self.kind == MEAN else size):
            for right in range(left + 1 if self.kind == MEAN else size, count):
                total += self._between(self.joined[left], self.joined[right])[0]
        check_signals(&self.work, count * (count if self.kind == MEAN else 1))
        return total

    cdef inline double _distance(self, const double* one, const double* other) noexcept nogil:
        cdef double total = pair_sum(&self.points.metric, one, other)
        return sqrt(total) if self.points.metric.squares else total

    cdef void _take_mean(self, Py_ssize_t count, double* scaled) noexcept nogil:
        cdef Py_ssize_t place, column, width = self.cells.shape[1]
        cdef double* mean = &self.scratch[0, 0]
        cdef const double* row
        for column in range(width):
            mean[column] = 0
        for place in range(count):
            row = &self.cells[self.joined[place], 0]
            for column in range(width):
                mean[column] += row[column]
        for column in range(width):
            mean[column] /= count
        self.points.scale(mean, scaled)

    cdef double _scatter(self, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t place
        cdef double total = 0
        self._take_mean(count, &self.scratch[1, 0])
        for place in range(count):
            total += self._distance(&self.scratch[1, 0], &self.scaled[self.joined[place], 0])
        return total / count * count

    cdef double _ward(self, Py_ssize_t one, Py_ssize_t other) except? -1 nogil:
        cdef Py_ssize_t count = self._list(one, other)
        check_signals(&self.work, count * self.cells.shape[1])
        return self._scatter(count) - self.within[one] - self.within[other]


cdef inline void _rise(Entry* heap, Py_ssize_t place, Entry entry) noexcept nogil:
    while place and entry.link < heap[(place - 1) >> 1].link:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = entry


cdef inline Entry _pop(Entry* heap, Py_ssize_t left) noexcept nogil:
    """Take the top, which leaves `left` entries."""
    cdef Entry top = heap[0], entry = heap[left]
    cdef Py_ssize_t place = 0, child = 1
    while child < left:
        prefetch(&heap[4 * child + 3])
        prefetch(&heap[4 * child + 7])
        child += (child + 1 < left) & (heap[child].link > heap[child + 1].link)
        if entry.link <= heap[child].link:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = entry
    return top


cdef class _Heap:
    """WEKA's way to merge, which is slow and needed only to decide ties as it does."""

    cdef _Clusters clusters
    cdef uint8_t[::1] storage
    cdef Entry* entries
    cdef Py_ssize_t size
    cdef Py_ssize_t[::1] changed  # by cluster: the number of merges after its last

    def __init__(self, _Clusters clusters):
        cdef Py_ssize_t one, other, rows = clusters.rows
        self.clusters, self.changed = clusters, np.zeros(rows, dtype=np.intp)
        self.storage = np.empty(rows * rows * sizeof(Entry), dtype=np.uint8)
        self.entries = <Entry*>&self.storage[0]
        for one in range(rows):
            for other in range(one + 1, rows):
                self._push(one, other)

    cdef inline int _push(self, Py_ssize_t one, Py_ssize_t other) except -1:
        cdef Entry entry
        entry.link, entry.merges = self.clusters.link(one, other), self.clusters.merges
        entry.pair = one * self.clusters.rows + other
        _rise(self.entries, self.size, entry)
        self.size += 1
        return 0

    cdef int merge_until(self, Py_ssize_t merges) except -1:
        cdef _Clusters clusters = self.clusters
        cdef int32_t one, other, third, rows = clusters.rows
        cdef Entry entry
        while clusters.merges < merges:
            self.size -= 1
            entry = _pop(self.entries, self.size)
            one, other = entry.pair // rows, entry.pair % rows
            if max(self.changed[one], self.changed[other]) > entry.merges:
                continue
            clusters.merge(one, other, entry.link)
            self.changed[one] = self.changed[other] = clusters.merges
            for third in range(rows):
                if third != one and clusters.sizes[third]:
                    self._push(min(one, third), max(one, third))
        return 0


def merge_all(link, distances, points, cells, Py_ssize_t exact):
    cdef _Clusters clusters = _Clusters(link, distances(), points, cells, False)
    cdef _Heap heap = None
    cdef Py_ssize_t one, other, third, rows = clusters.rows
    # For each cluster, its least link to a later one. Without a partner that is a lower bound.
    cdef double[::1] least = np.full(rows, -INFINITY)
    cdef Py_ssize_t[::1] partners = np.full(rows, -1, dtype=np.intp)
    cdef double value
    while clusters.merges < rows - 1:
        one = 0
        for third in range(rows):
            if least[third] < least[one]:
                one = third
        other = partners[one]
        if other < 0:
            least[one] = INFINITY
            for third in range(one + 1, rows):
                if clusters.sizes[third]:
                    value = clusters.link(one, third)
                    if value < least[one] or partners[one] < 0:
                        least[one], partners[one] = value, third
            continue
        value = least[one]
        if clusters.merges < exact and _is_tied(clusters, least, one, other):
            if heap is None:
                heap = _Heap(_Clusters(link, distances(), points, cells, True))
            heap.merge_until(clusters.merges + 1)
            one = heap.clusters.pairs[clusters.merges, 0]
            other = heap.clusters.pairs[clusters.merges, 1]
            value = heap.clusters.heights[clusters.merges]
        clusters.merge(one, other, value)
        least[one], partners[one], least[other] = -INFINITY, -1, INFINITY
        for third in range(other):
            if partners[third] == one or partners[third] == other:
                partners[third] = -1
            if third < one and clusters.sizes[third]:
                value = clusters.link(third, one)
                if value < least[third]:
                    least[third], partners[third] = value, one
    return clusters.pairs.base, clusters.heights.base


cdef bint _is_tied(
    _Clusters clusters, double[::1] least, Py_ssize_t one, Py_ssize_t other
) except -1:
    cdef double bound = least[one] * (1 + NEAR_TIE * (clusters.kind in (AVERAGE, MEAN)))
    cdef Py_ssize_t third
    for third in range(clusters.rows):
        if third == one or not clusters.sizes[third]:
            continue
        if least[third] <= bound:
            return True
        if third > one and third != other and clusters.link(one, third) <= bound:
            return True
    return False
