"""Scores every split of attributes that have few values, from a count for each rank and class."""

cimport cython
from libc.stdint cimport INT64_MIN, int32_t, int64_t, uint16_t, uint32_t, uint64_t

from wekalike.native.bits cimport lowest_bit
from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.candidates cimport (
    Candidate,
    add_candidate,
    add_cuts,
    record_score,
)
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport PackedRow, code_of, weight_of
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample

cdef enum:
    # From one class to the next. The padding spreads them over the cache's sets.
    STRIDE = LANES * FEW_RANKS + 16


cdef inline void _count(
    const NodeRows* node, const uint16_t** ranks, Py_ssize_t lanes, int32_t* cells, uint64_t* used
) noexcept nogil:
    cdef const PackedRow* rows = node.rows
    cdef uint64_t[LANES] seen
    cdef Py_ssize_t place, lane, rank
    cdef int32_t* of_class
    cdef PackedRow entry
    for lane in range(lanes):
        seen[lane] = 0
    for place in range(node.count):
        entry = rows[place]
        of_class = cells + code_of(entry.packed) * STRIDE
        for lane in range(lanes):
            rank = ranks[lane][entry.row]
            of_class[lane * FEW_RANKS + rank] += <int32_t>weight_of(entry.packed)
            seen[lane] |= <uint64_t>1 << rank
    for lane in range(lanes):
        used[lane] = seen[lane]


@cython.final
cdef class FewRanksSearch(Workspace):
    def __init__(self, Sample sample):
        cdef Py_ssize_t classes = sample.class_count
        self.columns = sample.columns
        self.cells = <int32_t*>self.allocate_zeros(classes * STRIDE, sizeof(int32_t))
        self.below = <int32_t*>self.allocate_zeros(classes, sizeof(int32_t))

    cdef int evaluate(
        self, Candidates* candidates, const Feature* features, Py_ssize_t count
    ) except -1 nogil:
        """Up to `LANES` attributes."""
        cdef const uint16_t* ranks[LANES]
        cdef Py_ssize_t lane
        cdef int32_t* cells
        for lane in range(count):
            ranks[lane] = self.columns[features[lane].attribute].narrow
        # With a constant count, the compiler unrolls the lanes.
        if count == LANES:
            _count(&candidates.node, ranks, LANES, self.cells, self.used)
        elif count == 2:
            _count(&candidates.node, ranks, 2, self.cells, self.used)
        else:
            _count(&candidates.node, ranks, 1, self.cells, self.used)
        for lane in range(count):
            cells = self.cells + lane * FEW_RANKS
            if self.columns[features[lane].attribute].is_nominal:
                self._score_labels(candidates, features[lane], cells, self.used[lane])
            else:
                self._score_cuts(candidates, features[lane], cells, self.used[lane])
        return 0

    cdef int _score_cuts(
        self, Candidates* candidates, Feature feature, int32_t* cells, uint64_t used
    ) except -1 nogil:
        cdef const int64_t* terms = candidates.terms
        cdef const int32_t* totals = candidates.node.totals
        cdef int32_t* below = self.below
        cdef uint32_t[FEW_RANKS] ranks
        cdef int64_t[FEW_RANKS] scores
        cdef Py_ssize_t classes = candidates.node.classes, rank = lowest_bit(used), cuts = 0
        cdef Py_ssize_t code, left, weight
        cdef int64_t best = INT64_MIN, score
        ranks[0] = <uint32_t>rank
        used &= used - 1
        while used:
            score = weight = 0
            for code in range(classes):
                left = below[code] + cells[code * STRIDE + rank]
                below[code], cells[code * STRIDE + rank] = <int32_t>left, 0
                score += terms[left] + terms[totals[code] - left]
                weight += left
            score -= terms[weight] + terms[candidates.node.weight - weight]
            best = max(best, score)
            rank = lowest_bit(used)
            used &= used - 1
            scores[cuts], ranks[cuts + 1] = score, <uint32_t>rank
            cuts += 1
        for code in range(classes):
            below[code] = cells[code * STRIDE + rank] = 0
        if record_score(candidates, best):
            add_cuts(candidates, feature, &ranks[1], scores, cuts)
        return 0

    cdef int _score_labels(
        self, Candidates* candidates, Feature feature, int32_t* cells, uint64_t used
    ) except -1 nogil:
        cdef const int64_t* terms = candidates.terms
        cdef Py_ssize_t classes = candidates.node.classes, label, code, weight
        cdef int64_t score = 0
        while used:
            label, weight = lowest_bit(used), 0
            used &= used - 1
            for code in range(classes):
                score += terms[cells[code * STRIDE + label]]
                weight += cells[code * STRIDE + label]
                cells[code * STRIDE + label] = 0
            score -= terms[weight]
        if record_score(candidates, score):
            add_candidate(
                candidates, Candidate(feature=feature, low_rank=0, high_rank=0, score=score)
            )
        return 0
