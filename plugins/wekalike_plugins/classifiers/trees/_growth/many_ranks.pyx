"""Finds the cuts that may be the best, for attributes with many values.

Most cuts are never scored. Ranks are counted in a coarse histogram, whose edges are cuts. Adding
rows never raises a side's score, so no cut within a bin can beat the two sides without that bin.
Only the rows of the bins that survive this are sorted and scanned. Everything works from the top
rank down, so the rows of rank 0, which are most rows in many columns, are never needed.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport INT64_MIN, int32_t, int64_t, uint16_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.bits cimport bit_length
from wekalike.native.memory cimport Workspace, reserve
from wekalike_plugins.classifiers.trees._growth.candidates cimport (
    add_cuts,
    least_bound,
    record_score,
)
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport (
    FEW,
    NodeRows,
    PackedRow,
    code_of,
    select_between,
    sort_subset,
    weight_of,
)
from wekalike_plugins.classifiers.trees._growth.row_index cimport (
    index_rows,
    is_worth_an_index,
    select_by_index,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample

cdef enum:
    MOST_BINS = 1024
    CELLS_PER_ROW = 2  # beyond this, sorting the rows beats a histogram


cdef inline Py_ssize_t _bins_for(Py_ssize_t count, Py_ssize_t classes) noexcept nogil:
    """More bins cost more to score, and leave fewer rows to sort."""
    cdef Py_ssize_t affordable = min(CELLS_PER_ROW * count // classes - 1, <Py_ssize_t>MOST_BINS)
    return max(1, min(<Py_ssize_t>(6 * sqrt(count)), affordable))


cdef inline void _count_row(
    int32_t* histogram, Py_ssize_t bins, Py_ssize_t number, int32_t packed
) noexcept nogil:
    histogram[code_of(packed) * bins + number] += <int32_t>weight_of(packed)


@cython.final
cdef class ManyRanksSearch(Workspace):
    def __init__(self, Sample sample):
        cdef Py_ssize_t room = sample.capacity + FEW
        self.columns = sample.columns
        # One more rank goes before the first, to say what lies below the listed rows.
        self.subset.ranks = <uint32_t*>self.allocate_zeros(room + 1, sizeof(uint32_t)) + 1
        self.subset.packed = <int32_t*>self.allocate_zeros(room, sizeof(int32_t))
        self.subset.spare_ranks = <uint32_t*>self.allocate(room, sizeof(uint32_t))
        self.subset.spare_packed = <int32_t*>self.allocate(room, sizeof(int32_t))
        self.scores = <int64_t*>self.allocate(room, sizeof(int64_t))
        self.states = <ClassState*>self.allocate(sample.class_count, sizeof(ClassState))
        self.histogram = <int32_t*>self.allocate(CELLS_PER_ROW * room, sizeof(int32_t))
        self.edges = <Edge*>self.allocate(MOST_BINS + 3, sizeof(Edge))
        if sample.sparse_rows:
            self.index = RowIndex(
                last_places=<int32_t*>self.allocate_zeros(sample.sparse_rows, sizeof(int32_t)),
                earlier_places=<int32_t*>self.allocate(room, sizeof(int32_t)),
            )

    def __dealloc__(self):
        free(self.unpruned)
        free(self.weights_above)

    cdef int evaluate(self, Feature feature) except -1 nogil:
        cdef const NodeRows* node = &self.candidates.node
        cdef const Column* column = &self.columns[feature.attribute]
        cdef Py_ssize_t count = node.count, bins = column.size
        cdef bint is_listed = column.is_often_lowest or not column.narrow
        cdef int shift = 0
        if column.size < 2:
            return 0
        cdef uint32_t top_rank = column.size - 1
        if is_listed:
            self._list(column, 1, top_rank)
            count = self.subset.count
            if count == 0:
                return 0
        if count > FEW and (bins > MOST_BINS or bins * node.classes > count):
            bins = _bins_for(count, node.classes)
            shift = bit_length((top_rank - 1) // bins)
            bins = ((top_rank - 1) >> shift) + 2
        if bins * node.classes > CELLS_PER_ROW * count:
            if not is_listed:
                self._list(column, 1, top_rank)
            sort_subset(&self.subset, 1, top_rank)
            if record_score(self.candidates, self._scan(NULL, self.subset.count < node.count)):
                self._add_cuts(feature)
            return 0
        self._fill_histogram(column, is_listed, shift, bins)
        cdef bint is_near = record_score(self.candidates, self._score_edges(bins))
        if shift:
            self._prune_bins(feature, shift, bins)
        elif is_near:
            self._list_edges(bins)
            self._add_cuts(feature)
        return 0

    cdef int search_unpruned(self) except -1 nogil:
        """Look into the bins that may still hold a candidate. Do so before leaving the node."""
        cdef const NodeRows* node = &self.candidates.node
        cdef Py_ssize_t number
        cdef const UnprunedBins* span
        cdef const Column* column
        cdef const int32_t* weights_above
        for number in range(self.unpruned_count):
            span = &self.unpruned[number]
            if span.bound < least_bound(self.candidates):
                continue
            column = &self.columns[span.feature.attribute]
            self._list(column, span.low_rank, span.high_rank)
            sort_subset(&self.subset, span.low_rank, span.high_rank)
            weights_above = self.weights_above + number * node.classes
            if record_score(self.candidates, self._scan(weights_above, span.follows_rank_zero)):
                self._add_cuts(span.feature)
        self.unpruned_count = 0
        return 0

    cdef void _list(self, const Column* column, uint32_t low, uint32_t high) noexcept nogil:
        cdef const NodeRows* node = &self.candidates.node
        if not is_worth_an_index(column, node, low, high):
            select_between(&self.subset, node, column, low, high)
            return
        if not self.is_indexed:
            index_rows(&self.index, node)
            self.is_indexed = True
        select_by_index(&self.subset, node, &self.index, column, low, high)

    cdef void _fill_histogram(
        self, const Column* column, bint is_listed, int shift, Py_ssize_t bins
    ) noexcept nogil:
        """Rank 0 has bin 0 to itself, and each other bin takes 2**shift ranks."""
        cdef const NodeRows* node = &self.candidates.node
        cdef int32_t* histogram = self.histogram
        cdef const uint16_t* narrow = column.narrow
        cdef const PackedRow* rows = node.rows
        cdef const uint32_t* ranks = self.subset.ranks
        cdef const int32_t* packed = self.subset.packed
        cdef Py_ssize_t lift = (1 << shift) - 1, place
        memset(histogram, 0, bins * node.classes * sizeof(int32_t))
        if is_listed:
            for place in range(self.subset.count):
                _count_row(histogram, bins, (ranks[place] + lift) >> shift, packed[place])
        elif shift:
            for place in range(node.count):
                _count_row(
                    histogram, bins, (narrow[rows[place].row] + lift) >> shift, rows[place].packed
                )
        else:
            for place in range(node.count):
                _count_row(histogram, bins, narrow[rows[place].row], rows[place].packed)

    cdef int64_t _score_edges(self, Py_ssize_t bins) noexcept nogil:
        """Score edges 1 to `bins` and return the best. Each bin then holds all from it upwards."""
        cdef const NodeRows* node = &self.candidates.node
        cdef const int64_t* terms = self.candidates.terms
        cdef Edge* edges = self.edges
        cdef int32_t* counts = self.histogram
        cdef Py_ssize_t whole = node.weight, code, edge, right, total
        cdef int64_t best = INT64_MIN
        memset(edges, 0, (bins + 1) * sizeof(Edge))
        for code in range(node.classes):
            right, total = 0, node.totals[code]
            edges[bins].left += terms[total]
            for edge in range(bins - 1, 0, -1):
                right += counts[edge]
                counts[edge] = <int32_t>right
                edges[edge].left += terms[total - right]
                edges[edge].right += terms[right]
                edges[edge].right_weight += right
            counts += bins
        for edge in range(1, bins + 1):
            edges[edge].left -= terms[whole - edges[edge].right_weight]
            edges[edge].right -= terms[edges[edge].right_weight]
            best = max(best, edges[edge].left + edges[edge].right)
        return best

    cdef void _list_edges(self, Py_ssize_t bins) noexcept nogil:
        """When bins are ranks, list those that have rows, as if they had been scanned."""
        cdef const Edge* edges = self.edges
        cdef Py_ssize_t count = 0, rank
        (self.subset.ranks - 1)[0] = 0
        for rank in range(1, bins):
            self.subset.ranks[count] = <uint32_t>rank
            self.scores[count] = edges[rank].left + edges[rank].right
            count += edges[rank].right_weight != edges[rank + 1].right_weight
        self.subset.count = count

    cdef int _prune_bins(self, Feature feature, int shift, Py_ssize_t bins) except -1 nogil:
        cdef const NodeRows* node = &self.candidates.node
        cdef const Edge* edges = self.edges
        cdef int64_t least = least_bound(self.candidates), bound = INT64_MIN
        cdef Py_ssize_t classes = node.classes, low = 1, high = bins - 1, number
        for number in range(1, bins):
            bound = max(bound, edges[number].left + edges[number + 1].right)
        if bound < least:
            return 0
        while edges[low].left + edges[low + 1].right < least:
            low += 1
        while edges[high].left + edges[high + 1].right < least:
            high -= 1
        number = self.unpruned_count
        self.unpruned_count += 1
        reserve(&self.unpruned, &self.unpruned_capacity, number + 1, sizeof(UnprunedBins))
        reserve(&self.weights_above, &self.above_capacity, (number + 1) * classes, sizeof(int32_t))
        self.unpruned[number] = UnprunedBins(
            feature=feature,
            low_rank=<uint32_t>((low - 1) << shift) + 1,
            high_rank=<uint32_t>(high << shift),
            follows_rank_zero=edges[low].right_weight == edges[1].right_weight < node.weight,
            bound=bound,
        )
        cdef int32_t* above = self.weights_above + number * classes
        for number in range(classes):
            above[number] = self.histogram[number * bins + high + 1] if high < bins - 1 else 0
        return 0

    cdef int64_t _scan(self, const int32_t* weights_above, bint follows_rank_zero) noexcept nogil:
        """Score the cut below each row of the sorted subset, and return the best."""
        cdef const NodeRows* node = &self.candidates.node
        cdef const int64_t* terms = self.candidates.terms
        cdef uint32_t* ranks = self.subset.ranks
        cdef const int32_t* packed = self.subset.packed
        cdef int64_t* scores = self.scores
        cdef Py_ssize_t whole = node.weight, right = 0, place
        cdef int64_t cells = 0, best = INT64_MIN, class_terms, score
        cdef ClassState* state
        cdef Py_ssize_t weight
        (ranks - 1)[0] = 0 if follows_rank_zero else ranks[0]
        for place in range(node.classes):
            state = &self.states[place]
            state.total = node.totals[place]
            state.right = weights_above[place] if weights_above else 0
            state.terms = terms[state.right] + terms[state.total - state.right]
            cells += state.terms
            right += state.right
        for place in range(self.subset.count - 1, -1, -1):
            state, weight = &self.states[code_of(packed[place])], weight_of(packed[place])
            state.right += weight
            right += weight
            class_terms = terms[state.right] + terms[state.total - state.right]
            cells += class_terms - state.terms
            state.terms = class_terms
            score = cells - terms[right] - terms[whole - right]
            score -= <int64_t>(ranks[place] == ranks[place - 1]) << 62  # no cut here
            scores[place] = score
            best = max(best, score)
        return best

    cdef int _add_cuts(self, Feature feature) except -1 nogil:
        """Add the candidates among the listed cuts."""
        cdef const RowSubset* subset = &self.subset
        return add_cuts(self.candidates, feature, subset.ranks, self.scores, subset.count)
