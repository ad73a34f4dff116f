"""Finds the training rows nearest to queries under a p-norm.

Dense rows lie in tiles, a row to each vector lane, so that every sum still runs in attribute order.
All tiles are compared, or those that a k-d tree cannot rule out. Sparse rows are merged pair by
pair. A *sum* is a distance before any root is taken. A query widens the ranges for itself alone.
"""

cimport cython
from libc.math cimport INFINITY, isnan
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free

from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level
from wekalike_plugins.common.neighbours.candidates cimport Candidates, offer, trim
from wekalike_plugins.common.neighbours.metric cimport (
    Metric,
    Range,
    add_difference,
    difference_of,
    is_outside,
    scaled_range,
    scaled_value,
    widened_range,
)

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros

cdef enum:
    LANES = 32
    COLUMNS_PER_CHECK = 8  # how often a tile is asked whether it can still hold a neighbour
    QUERIES_PER_PASS = 64  # that share a tile while it is in the cache
    MOST_LEVELS = 64  # of a tree

TILE_ROWS = LANES


cdef struct Rows:
    Py_ssize_t count
    const double* values  # row by row
    const Py_ssize_t* starts  # these two only if sparse
    const int32_t* columns


cdef struct Tiles:
    Py_ssize_t count
    Py_ssize_t rows  # The last tile is filled up with repeats.
    const Py_ssize_t* order  # tile, lane: the row's number
    const double* cells  # tile, column, lane
    const double* scaled  # the same under the training ranges
    const uint8_t* has_gaps  # tile, column
    const double* boxes  # node, low or high, column; NULL without a tree


cdef struct Query:
    const double* values
    double* scaled
    bint widens  # whether a value lies outside the training range
    Candidates* candidates


cdef struct Subtree:
    Py_ssize_t node
    Py_ssize_t first  # of its tiles
    Py_ssize_t tiles
    double least_sum  # that a row in its box can have


cdef void _scan_sparse(
    const Metric* metric, const Rows* training, const Rows* queries, Py_ssize_t query,
    Candidates* candidates,
) noexcept nogil:
    cdef Py_ssize_t row, own, other, own_column, other_column, column
    cdef Py_ssize_t own_end = queries.starts[query + 1], other_end
    cdef double total, own_value, other_value, difference
    cdef Range ends
    for row in range(training.count):
        own, other = queries.starts[query], training.starts[row]
        other_end = training.starts[row + 1]
        total = 0
        while (own < own_end or other < other_end) and total <= candidates.bound:
            own_column = queries.columns[own] if own < own_end else metric.width
            other_column = training.columns[other] if other < other_end else metric.width
            column = min(own_column, other_column)
            own_value = queries.values[own] if own_column == column else 0
            other_value = training.values[other] if other_column == column else 0
            own += own_column == column
            other += other_column == column
            if metric.nominal[column]:
                difference = own_value != other_value
            else:
                ends = widened_range(metric, column, own_value)
                difference = difference_of(
                    scaled_value(metric, ends, own_value), scaled_value(metric, ends, other_value),
                    scaled_range(metric, ends),
                )
            total = add_difference(total, difference, metric.power)
        offer(candidates, total, row)


cdef inline void _scale_lanes(const double* cells, Range ends, double* scaled) noexcept nogil:
    cdef Py_ssize_t lane
    cdef double span = 1 if ends.high == ends.low else ends.high - ends.low
    for lane in range(LANES):
        scaled[lane] = (cells[lane] - ends.low) / span


cdef void _scale_query(const Metric* metric, Query* query) noexcept nogil:
    cdef Py_ssize_t column
    cdef double value
    query.widens = False
    for column in range(metric.width):
        value = query.values[column]
        if metric.scales and not metric.nominal[column]:
            query.widens |= is_outside(metric, column, value)
            value = scaled_value(metric, widened_range(metric, column, value), value)
        query.scaled[column] = value


cdef inline void _compare_tile(
    const Metric* metric, const Tiles* tiles, Py_ssize_t tile, const Query* query, double power
) noexcept nogil:
    cdef const double* cells
    cdef double sums[LANES]
    cdef double results[LANES]
    cdef double rescaled[LANES]
    cdef Py_ssize_t lanes[LANES]
    cdef Py_ssize_t column, lane, within_bound, start = 0, first = tile * metric.width
    cdef double own, bound = query.candidates.bound
    cdef Range ends
    for lane in range(LANES):
        sums[lane] = 0
    while start < metric.width:
        for column in range(start, min(start + <Py_ssize_t>COLUMNS_PER_CHECK, metric.width)):
            own = query.scaled[column]
            cells = tiles.scaled + (first + column) * LANES
            if metric.nominal[column]:
                for lane in range(LANES):
                    sums[lane] = add_difference(
                        sums[lane], 1.0 if cells[lane] != own else 0.0, power
                    )
                continue
            if query.widens and is_outside(metric, column, query.values[column]):
                ends = widened_range(metric, column, query.values[column])
                _scale_lanes(tiles.cells + (first + column) * LANES, ends, rescaled)
                cells = rescaled
            if tiles.has_gaps[first + column] or isnan(own):
                ends = scaled_range(metric, widened_range(metric, column, query.values[column]))
                for lane in range(LANES):
                    results[lane] = difference_of(own, cells[lane], ends)
                for lane in range(LANES):
                    sums[lane] = add_difference(sums[lane], results[lane], power)
            else:
                for lane in range(LANES):
                    sums[lane] = add_difference(sums[lane], own - cells[lane], power)
        within_bound = 0
        for lane in range(LANES):
            within_bound += sums[lane] <= bound
        if not within_bound:
            return
        start += COLUMNS_PER_CHECK
    # Listing the lanes within the bound first spares an unpredictable branch for each of the rest.
    within_bound = 0
    for lane in range(min(<Py_ssize_t>LANES, tiles.rows - tile * LANES)):
        lanes[within_bound] = lane
        within_bound += sums[lane] <= bound
    for lane in lanes[:within_bound]:
        offer(query.candidates, sums[lane], tiles.order[tile * LANES + lane])


cdef inline Subtree _subtree(
    const Metric* metric, const double* boxes, const Query* query, Subtree subtree, double power
) noexcept nogil:
    """With its least sum. Rounding is monotonic, so no row in the box has a lesser one."""
    cdef const double* lows = boxes + 2 * subtree.node * metric.width
    cdef const double* highs = lows + metric.width
    cdef Py_ssize_t column
    cdef double own, nearest, gap, total = 0
    for column in range(metric.width):
        own = query.scaled[column]
        # Where the query widens the range, the box is in other units.
        if isnan(own) or (query.widens and is_outside(metric, column, query.values[column])):
            continue
        nearest = lows[column] if lows[column] > own else own
        nearest = highs[column] if highs[column] < nearest else nearest
        gap = own - nearest
        total = add_difference(total, <double>(gap != 0) if metric.nominal[column] else gap, power)
    subtree.least_sum = total
    return subtree


cdef inline void _search_tree(
    const Metric* metric, const Tiles* tiles, const Query* query, double power
) noexcept nogil:
    cdef Subtree stack[MOST_LEVELS]
    cdef Subtree top, left, right
    cdef Py_ssize_t half, height = 1
    stack[0] = Subtree(0, 0, tiles.count, 0)
    while height:
        height -= 1
        top = stack[height]
        if top.least_sum > query.candidates.bound:
            continue
        if top.tiles == 1:
            _compare_tile(metric, tiles, top.first, query, power)
            continue
        half = top.tiles // 2
        left = Subtree(top.node + 1, top.first, half, 0)
        right = Subtree(top.node + 2 * half, top.first + half, top.tiles - half, 0)
        left = _subtree(metric, tiles.boxes, query, left, power)
        right = _subtree(metric, tiles.boxes, query, right, power)
        stack[height + (left.least_sum <= right.least_sum)] = left
        stack[height + (not left.least_sum <= right.least_sum)] = right
        height += 2


cdef inline void _search_with(
    const Metric* metric, const Tiles* tiles, const Query* queries, Py_ssize_t count, double power
) noexcept nogil:
    cdef Py_ssize_t tile, query
    if tiles.boxes:
        for query in range(count):
            _search_tree(metric, tiles, &queries[query], power)
        return
    for tile in range(tiles.count):
        for query in range(count):
            _compare_tile(metric, tiles, tile, &queries[query], power)


cdef inline void _search(
    const Metric* metric, const Tiles* tiles, const Query* queries, Py_ssize_t count
) noexcept nogil:
    # A constant argument lets the compiler make a loop for that case.
    if metric.power == 2:
        _search_with(metric, tiles, queries, count, 2)
    elif metric.power == 1:
        _search_with(metric, tiles, queries, count, 1)
    else:
        _search_with(metric, tiles, queries, count, metric.power)


cdef avx2_void _search_avx2(
    const Metric* metric, const Tiles* tiles, const Query* queries, Py_ssize_t count
) noexcept nogil:
    _search(metric, tiles, queries, count)


cdef avx512_void _search_avx512(
    const Metric* metric, const Tiles* tiles, const Query* queries, Py_ssize_t count
) noexcept nogil:
    _search(metric, tiles, queries, count)


cdef Rows _sparse_rows(cells) except *:
    """Pointers into cells that the caller keeps alive."""
    cdef const double[::1] values = cells.values
    cdef const Py_ssize_t[::1] starts = cells.starts
    cdef const int32_t[::1] columns = cells.columns
    return Rows(starts.shape[0] - 1, &values[0], &starts[0], &columns[0])


def _tiled(cells, order):
    tiles = aligned_zeros((len(order) // LANES, cells.shape[1], LANES))
    tiles.transpose(0, 2, 1)[:] = cells.take(order.reshape(-1, LANES), axis=0)
    return tiles


cdef tuple _collect(Candidates* lists, Py_ssize_t count):
    cdef Py_ssize_t query, place
    cdef Py_ssize_t[::1] starts = np.zeros(count + 1, dtype=np.intp)
    for query in range(count):
        if lists[query].out_of_memory:
            raise MemoryError
        trim(&lists[query])
        starts[query + 1] = starts[query] + lists[query].count
    cdef Py_ssize_t[::1] rows = np.empty(starts[count], dtype=np.intp)
    cdef double[::1] sums = np.empty(starts[count])
    for query in range(count):
        for place in range(lists[query].count):
            rows[starts[query] + place] = lists[query].rows[place]
            sums[starts[query] + place] = lists[query].sums[place]
    return np.asarray(starts), np.asarray(rows), np.asarray(sums)


@cython.final
cdef class Scanner:
    cdef Metric metric
    cdef Rows sparse
    cdef Tiles tiles
    cdef Py_ssize_t count
    cdef bint skip_identical
    cdef list arrays  # that the structs point into

    def __init__(
        self, Py_ssize_t count, const uint8_t[::1] nominal, const double[:, ::1] ranges, *,
        bint scales, double power, bint skip_identical,
    ):
        self.metric = Metric(
            nominal.shape[0], &nominal[0], &ranges[0, 0], &ranges[1, 0], scales, power
        )
        self.count, self.skip_identical, self.arrays = count, skip_identical, [nominal, ranges]

    def hold_sparse(self, cells):
        self.sparse = _sparse_rows(cells)
        self.arrays.append(cells)

    def hold_dense(self, order, cells, scaled, const double[:, :, ::1] boxes):
        cdef const Py_ssize_t[::1] rows = order
        cdef const double[:, :, ::1] raw = _tiled(cells, order), tiles = _tiled(scaled, order)
        cdef const uint8_t[:, ::1] has_gaps = np.isnan(raw).any(axis=2).view(np.uint8)
        self.tiles = Tiles(
            tiles.shape[0], self.count, &rows[0], &raw[0, 0, 0], &tiles[0, 0, 0], &has_gaps[0, 0],
            NULL,
        )
        if boxes is not None:
            self.tiles.boxes = &boxes[0, 0, 0]
        self.arrays += [rows, raw, tiles, has_gaps, boxes]

    def nearest(self, queries, Py_ssize_t wanted, const Py_ssize_t[::1] left_out):
        cdef Py_ssize_t query, count = queries.shape[0]
        cdef uint8_t[::1] storage = np.zeros(count * sizeof(Candidates), dtype=np.uint8)
        cdef Candidates* lists = <Candidates*>&storage[0]
        for query in range(count):
            lists[query].wanted = max(1, min(wanted, self.count))
            lists[query].left_out = -1 if left_out is None else left_out[query]
            lists[query].floor = 0 if self.skip_identical else -1
            lists[query].bound = INFINITY
            lists[query].stays_sorted = self.tiles.boxes != NULL and wanted <= LANES
        try:
            if self.sparse.starts:
                self._search_sparse(_sparse_rows(queries), lists)
            else:
                self._search_dense(queries, lists)
            return _collect(lists, count)
        finally:
            for query in range(count):
                free(lists[query].sums)
                free(lists[query].rows)

    cdef _search_sparse(self, Rows queries, Candidates* lists):
        cdef Py_ssize_t query
        with nogil:
            for query in range(queries.count):
                _scan_sparse(&self.metric, &self.sparse, &queries, query, &lists[query])

    cdef _search_dense(self, const double[:, ::1] cells, Candidates* lists):
        cdef double[:, ::1] scaled = np.empty((QUERIES_PER_PASS, self.metric.width))
        cdef Query queries[QUERIES_PER_PASS]
        cdef Py_ssize_t place, count, first = 0
        cdef int level = simd_level()
        with nogil:
            while first < cells.shape[0]:
                count = min(<Py_ssize_t>QUERIES_PER_PASS, cells.shape[0] - first)
                for place in range(count):
                    queries[place] = Query(
                        &cells[first + place, 0], &scaled[place, 0], False, &lists[first + place]
                    )
                    _scale_query(&self.metric, &queries[place])
                if level == SIMD_AVX512:
                    _search_avx512(&self.metric, &self.tiles, queries, count)
                elif level == SIMD_AVX2:
                    _search_avx2(&self.metric, &self.tiles, queries, count)
                else:
                    _search(&self.metric, &self.tiles, queries, count)
                first += count
