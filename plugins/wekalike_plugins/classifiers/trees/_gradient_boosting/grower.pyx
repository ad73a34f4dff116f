"""Grows one regression tree from histograms of derivatives, always at the leaf that gains most."""

cimport cython
from libc.string cimport memcpy, memset

from wekalike.native.bits cimport prefetch
from wekalike.native.random cimport next_below, seeded

import numpy as np

cdef enum:
    ROWS_AHEAD = 8

cdef double EMPTY_HESSIAN = 1e-9  # Subtracting histograms leaves rounding errors in empty bins.
cdef double LEAST_GAIN = 1e-9


cdef inline Sums plus(Sums first, Sums second) noexcept nogil:
    return Sums(first.gradient + second.gradient, first.hessian + second.hessian)


cdef inline Sums minus(Sums first, Sums second) noexcept nogil:
    return Sums(first.gradient - second.gradient, first.hessian - second.hessian)


@cython.final
cdef class HistogramGrower:
    def __init__(self, data, settings, seed):
        cdef Py_ssize_t rows = data.bins.shape[0], width = data.bins.shape[1], attribute
        self.bins, self.columns = data.bins, np.ascontiguousarray(data.bins.T)
        self.starts, self.is_nominal = data.starts, data.is_nominal
        self.most_leaves = min(settings.most_leaves, rows)
        self.attributes_per_tree = min(width, max(1, round(settings.attribute_share * width)))
        self.rate, self.ridge = settings.rate, settings.ridge
        self.least_hessian = max(settings.least_hessian, 1000 * EMPTY_HESSIAN)
        self.random_cuts = settings.random_cuts
        self.random = seeded(seed)

        cdef Workspace space = Workspace()
        self.workspace = space
        self.sampled = <int32_t*>space.allocate(rows + 1, sizeof(int32_t))
        self.others = <int32_t*>space.allocate(rows + 1, sizeof(int32_t))
        self.spare_rows = <int32_t*>space.allocate(rows + 1, sizeof(int32_t))
        self.derivatives = <Sums*>space.allocate(rows, sizeof(Sums))
        self.attributes = <Py_ssize_t*>space.allocate(width + 1, sizeof(Py_ssize_t))
        self.chosen_starts = <int32_t*>space.allocate(width + 1, sizeof(int32_t))
        self.leaves = <Leaf*>space.allocate(self.most_leaves, sizeof(Leaf))
        self.histograms = <Sums*>space.allocate(
            self.most_leaves * self.starts[width] + 1, sizeof(Sums)
        )
        for attribute in range(width):
            self.attributes[attribute] = attribute

    cdef Py_ssize_t grow(
        self, Py_ssize_t sampled, Py_ssize_t others, Node* nodes, double* scores
    ) noexcept nogil:
        """Write the tree to `nodes`, add its values to all rows' scores, and return its size."""
        cdef Py_ssize_t count = 1, number, place, bins = self.starts[self.bins.shape[1]]
        cdef Leaf* leaf = self.leaves
        cdef double value
        leaf.node, leaf.sampled, leaf.others = 0, Span(0, sampled), Span(0, others)
        leaf.histogram, leaf.sums = self.histograms, Sums(0, 0)
        for place in range(sampled):
            leaf.sums = plus(leaf.sums, self.derivatives[self.sampled[place]])
        self._draw_attributes()
        self._count(leaf)
        self._find_cut(leaf)
        while count < self.most_leaves:
            leaf = self.leaves
            for number in range(1, count):
                if self.leaves[number].cut.gain > leaf.cut.gain:
                    leaf = &self.leaves[number]
            if leaf.cut.gain <= LEAST_GAIN:
                break
            nodes[leaf.node] = Node(
                leaf.cut.attribute, leaf.cut.bin, 2 * count - 1, leaf.cut.missing_goes_first, 0
            )
            leaf.node, self.leaves[count].node = 2 * count - 1, 2 * count
            self.leaves[count].histogram = self.histograms + count * bins
            self._split(leaf, &self.leaves[count], count + 1 == self.most_leaves)
            count += 1
        for number in range(count):
            leaf = &self.leaves[number]
            value = -self.rate * leaf.sums.gradient / (
                max(leaf.sums.hessian, self.least_hessian) + self.ridge
            )
            nodes[leaf.node] = Node(-1, 0, 0, 0, value)
            for place in range(leaf.sampled.start, leaf.sampled.end):
                scores[self.sampled[place]] += value
            for place in range(leaf.others.start, leaf.others.end):
                scores[self.others[place]] += value
        return 2 * count - 1

    cdef void _draw_attributes(self) noexcept nogil:
        cdef Py_ssize_t place, other
        cdef Py_ssize_t* attributes = self.attributes
        for place in range(self.attributes_per_tree):
            other = place + next_below(&self.random, <int32_t>(self.bins.shape[1] - place))
            attributes[place], attributes[other] = attributes[other], attributes[place]
            self.chosen_starts[place] = self.starts[attributes[place]]

    cdef void _split(self, Leaf* leaf, Leaf* second, bint is_last) noexcept nogil:
        """`leaf` becomes its first child. Only the smaller child is counted."""
        cdef Py_ssize_t middle = self._partition(self.sampled, leaf.sampled, &leaf.cut), place, bin
        second.sampled, leaf.sampled.end = Span(middle, leaf.sampled.end), middle
        middle = self._partition(self.others, leaf.others, &leaf.cut)
        second.others, leaf.others.end = Span(middle, leaf.others.end), middle
        second.sums, leaf.sums = minus(leaf.sums, leaf.cut.first), leaf.cut.first
        if is_last:
            return
        cdef Leaf* smaller = second
        cdef Leaf* larger = leaf
        if leaf.sampled.end - leaf.sampled.start < second.sampled.end - second.sampled.start:
            smaller, larger = leaf, second
            leaf.histogram, second.histogram = second.histogram, leaf.histogram
        self._count(smaller)
        cdef Sums* whole = larger.histogram
        cdef const Sums* part = smaller.histogram
        for place in range(self.attributes_per_tree):
            for bin in range(self.chosen_starts[place], self.starts[self.attributes[place] + 1]):
                whole[bin] = minus(whole[bin], part[bin])
        self._find_cut(leaf)
        self._find_cut(second)

    cdef Py_ssize_t _partition(self, int32_t* rows, Span span, const Cut* cut) noexcept nogil:
        """Put the first branch's rows first, keeping their order, and return where they end."""
        cdef const uint8_t* column = &self.columns[cut.attribute, 0]
        cdef Py_ssize_t missing = self.starts[cut.attribute + 1] - self.starts[cut.attribute] - 1
        cdef Py_ssize_t place, firsts = span.start, seconds = 0
        cdef Py_ssize_t lowest = cut.bin if self.is_nominal[cut.attribute] else 0
        cdef uint8_t[256] goes_first
        cdef int32_t* spare = self.spare_rows
        cdef int32_t row
        cdef uint8_t is_first
        memset(goes_first, 0, 256)
        memset(&goes_first[lowest], 1, cut.bin + 1 - lowest)
        goes_first[missing] = cut.missing_goes_first
        for place in range(span.start, span.end):
            row = rows[place]
            is_first = goes_first[column[row]]
            rows[firsts] = row
            spare[seconds] = row
            firsts += is_first
            seconds += 1 - is_first
        memcpy(rows + firsts, spare, seconds * sizeof(int32_t))
        return firsts

    cdef void _count(self, Leaf* leaf) noexcept nogil:
        cdef Py_ssize_t place, turn, chosen = self.attributes_per_tree, width = self.bins.shape[1]
        cdef Py_ssize_t end = leaf.sampled.end
        cdef const Py_ssize_t* attributes = self.attributes
        cdef const int32_t* starts = self.chosen_starts
        cdef const int32_t* rows = self.sampled
        cdef const uint8_t* table = &self.bins[0, 0]
        cdef const uint8_t* bins
        cdef Sums* histogram = leaf.histogram
        cdef Sums* sums
        cdef Sums own
        for turn in range(chosen):
            memset(
                histogram + starts[turn],
                0,
                (self.starts[attributes[turn] + 1] - starts[turn]) * sizeof(Sums),
            )
        for place in range(leaf.sampled.start, end):
            if place + ROWS_AHEAD < end:
                prefetch(table + rows[place + ROWS_AHEAD] * width)
                prefetch(self.derivatives + rows[place + ROWS_AHEAD])
            bins, own = table + rows[place] * width, self.derivatives[rows[place]]
            for turn in range(chosen):
                sums = histogram + starts[turn] + bins[attributes[turn]]
                sums[0] = plus(sums[0], own)

    cdef void _find_cut(self, Leaf* leaf) noexcept nogil:
        cdef Py_ssize_t place
        cdef double uncut = leaf.sums.gradient * leaf.sums.gradient / (
            max(leaf.sums.hessian, EMPTY_HESSIAN) + self.ridge
        )
        leaf.cut.gain, leaf.cut.attribute = uncut, -1
        if leaf.sums.hessian >= 2 * self.least_hessian:
            for place in range(self.attributes_per_tree):
                self._try_attribute(leaf, self.attributes[place])
        leaf.cut.gain -= uncut

    cdef void _try_attribute(self, Leaf* leaf, Py_ssize_t attribute) noexcept nogil:
        cdef const Sums* bins = leaf.histogram + self.starts[attribute]
        cdef Py_ssize_t last = self.starts[attribute + 1] - self.starts[attribute] - 2
        cdef Sums missing = bins[last + 1], first = Sums(0, 0)
        cdef bint has_gaps = missing.hessian > EMPTY_HESSIAN
        cdef bint is_nominal = self.is_nominal[attribute]
        cdef Py_ssize_t bin, low = 0, high = last - is_nominal
        if self.random_cuts and not is_nominal:
            while low < high and bins[low].hessian <= EMPTY_HESSIAN:
                low += 1
            while low < high and bins[high].hessian <= EMPTY_HESSIAN:
                high -= 1
            high = low + next_below(&self.random, <int32_t>max(1, high - low + has_gaps))
            for bin in range(low, high):
                first = plus(first, bins[bin])
            low = high
        for bin in range(low, high + 1):
            if bins[bin].hessian <= EMPTY_HESSIAN and low < high:
                continue
            first = bins[bin] if is_nominal else plus(first, bins[bin])
            self._try_cut(leaf, first, attribute, bin, False)
            if has_gaps:
                self._try_cut(leaf, plus(first, missing), attribute, bin, True)
        if not has_gaps and leaf.cut.attribute == attribute:
            leaf.cut.missing_goes_first = 2 * leaf.cut.first.hessian > leaf.sums.hessian

    cdef inline void _try_cut(
        self, Leaf* leaf, Sums first, Py_ssize_t attribute, Py_ssize_t bin, bint has_missing
    ) noexcept nogil:
        cdef Sums second = minus(leaf.sums, first)
        cdef double first_weight = first.hessian + self.ridge
        cdef double second_weight = second.hessian + self.ridge
        # The gain is this over the product of the weights; few cuts then need a division.
        cdef double scaled = (
            first.gradient * first.gradient * second_weight
            + second.gradient * second.gradient * first_weight
        )
        if scaled <= leaf.cut.gain * first_weight * second_weight:
            return
        if first.hessian >= self.least_hessian and second.hessian >= self.least_hessian:
            leaf.cut.gain = scaled / (first_weight * second_weight)
            leaf.cut.attribute, leaf.cut.bin = <int32_t>attribute, <int32_t>bin
            leaf.cut.missing_goes_first, leaf.cut.first = has_missing, first
