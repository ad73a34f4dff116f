"""Compares queries with every training row.

Dense rows lie in tiles, a row to each vector lane, so that every sum still runs in attribute order.
Sparse rows are merged pair by pair. A *sum* is a distance before any root is taken.
"""

from libc.math cimport INFINITY, fabs, isnan
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free, realloc

from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level
from wekalike.native.sort cimport weka_sort

import numpy as np

cdef enum:
    LANES = 32
    COLUMNS_PER_CHECK = 8  # how often a tile is asked whether it can still hold a neighbour
    MAX_GROUP = 64  # queries that share the work of scaling a tile

TILE_ROWS = LANES


cdef struct Metric:
    Py_ssize_t width
    const uint8_t* nominal
    double* lows
    double* highs
    bint scales
    bint squares


cdef struct Rows:
    Py_ssize_t count
    const double* values
    const Py_ssize_t* starts  # these two only if sparse
    const int32_t* columns


cdef struct Shortlist:
    # The rows that may be among one query's nearest. None beyond `bound` can be.
    double* sums
    Py_ssize_t* rows
    Py_ssize_t count
    Py_ssize_t capacity
    Py_ssize_t wanted
    Py_ssize_t left_out  # the query's own row, or -1
    double floor  # sums up to this are no neighbours
    double bound
    bint out_of_memory


cdef void _trim(Shortlist* shortlist) noexcept nogil:
    """Sort, and keep the wanted number of rows and all that tie with the last of them."""
    cdef Py_ssize_t kept = shortlist.wanted
    weka_sort(shortlist.sums, shortlist.rows, shortlist.count)
    if shortlist.count >= kept:
        shortlist.bound = shortlist.sums[kept - 1]
        while kept < shortlist.count and shortlist.sums[kept] == shortlist.bound:
            kept += 1
        shortlist.count = kept


cdef bint _make_room(Shortlist* shortlist) noexcept nogil:
    _trim(shortlist)
    cdef Py_ssize_t capacity = 2 * max(shortlist.count, shortlist.wanted)
    if capacity <= shortlist.capacity:
        return True
    cdef void* sums = realloc(shortlist.sums, capacity * sizeof(double))
    cdef void* rows = realloc(shortlist.rows, capacity * sizeof(Py_ssize_t))
    if sums:
        shortlist.sums = <double*>sums
    if rows:
        shortlist.rows = <Py_ssize_t*>rows
    if sums and rows:
        shortlist.capacity = capacity
        return True
    shortlist.out_of_memory = True
    return False


cdef inline void _offer(Shortlist* shortlist, double total, Py_ssize_t row) noexcept nogil:
    if not shortlist.floor < total <= shortlist.bound or row == shortlist.left_out:
        return
    if shortlist.count < shortlist.capacity or _make_room(shortlist):
        shortlist.sums[shortlist.count] = total
        shortlist.rows[shortlist.count] = row
        shortlist.count += 1


cdef inline double _term(double difference, bint squares) noexcept nogil:
    return difference * difference if squares else fabs(difference)


cdef inline double _scaled(const Metric* metric, Py_ssize_t column, double value) noexcept nogil:
    if metric.nominal[column] or not metric.scales or isnan(value):
        return value
    if metric.highs[column] == metric.lows[column]:
        return 0
    return (value - metric.lows[column]) / (metric.highs[column] - metric.lows[column])


cdef inline double _gap(double own, double other, double low, double high) noexcept nogil:
    """The difference of two numbers in a range, either of which may be missing."""
    cdef double known = other if isnan(own) else own
    cdef double farthest = high - low if isnan(known) else max(known - low, high - known)
    return farthest if isnan(own) or isnan(other) else own - other


cdef inline double _low(const Metric* metric, Py_ssize_t column) noexcept nogil:
    return 0 if metric.scales else metric.lows[column]


cdef inline double _high(const Metric* metric, Py_ssize_t column) noexcept nogil:
    return 1 if metric.scales else metric.highs[column]


cdef void _scan_sparse(
    const Metric* metric, const Rows* training, const Rows* queries, Py_ssize_t query,
    Shortlist* shortlist,
) noexcept nogil:
    cdef Py_ssize_t row, own, other, own_column, other_column, column
    cdef Py_ssize_t own_end = queries.starts[query + 1], other_end
    cdef double total, own_value, other_value, difference
    for row in range(training.count):
        own, other = queries.starts[query], training.starts[row]
        other_end = training.starts[row + 1]
        total = 0
        while (own < own_end or other < other_end) and total <= shortlist.bound:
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
                difference = _gap(
                    _scaled(metric, column, own_value), _scaled(metric, column, other_value),
                    _low(metric, column), _high(metric, column),
                )
            total += _term(difference, metric.squares)
        _offer(shortlist, total, row)


cdef struct Group:
    # Consecutive dense queries that are all scored under the same ranges.
    Metric* metric
    Rows* training  # in tiles
    Py_ssize_t count
    double* queries  # scaled
    Shortlist* shortlists
    double* tile  # the current one, scaled
    uint8_t* has_gaps  # by column of that tile


cdef inline void _scale_tile(Group* group, const double* cells) noexcept nogil:
    cdef const Metric* metric = group.metric
    cdef double* scaled = group.tile
    cdef Py_ssize_t column, lane, gaps
    cdef double low, span
    for column in range(metric.width):
        low, span = metric.lows[column], metric.highs[column] - metric.lows[column]
        if metric.nominal[column] or not metric.scales:
            low, span = 0, 1
        elif span == 0:
            span = 1
        gaps = 0
        for lane in range(LANES):
            scaled[lane] = (cells[lane] - low) / span
            gaps += cells[lane] != cells[lane]
        group.has_gaps[column] = gaps > 0
        cells += LANES
        scaled += LANES


cdef inline void _compare_tile(
    const Group* group, const double* query, Shortlist* shortlist, Py_ssize_t first_row,
    bint squares,
) noexcept nogil:
    cdef const Metric* metric = group.metric
    cdef const double* cells
    cdef double sums[LANES]
    cdef double results[LANES]
    cdef Py_ssize_t column, lane, hopeful, start = 0
    cdef double own, low, high, bound = shortlist.bound
    for lane in range(LANES):
        sums[lane] = 0
    while start < metric.width:
        for column in range(start, min(start + <Py_ssize_t>COLUMNS_PER_CHECK, metric.width)):
            own = query[column]
            cells = group.tile + column * LANES
            if metric.nominal[column]:
                for lane in range(LANES):
                    sums[lane] += 1.0 if cells[lane] != own else 0.0
            elif group.has_gaps[column] or isnan(own):
                low, high = _low(metric, column), _high(metric, column)
                for lane in range(LANES):
                    results[lane] = _gap(own, cells[lane], low, high)
                for lane in range(LANES):
                    sums[lane] += _term(results[lane], squares)
            else:
                for lane in range(LANES):
                    sums[lane] += _term(own - cells[lane], squares)
        hopeful = 0
        for lane in range(LANES):
            hopeful += sums[lane] <= bound
        if not hopeful:
            return
        start += COLUMNS_PER_CHECK
    for lane in range(min(<Py_ssize_t>LANES, group.training.count - first_row)):
        _offer(shortlist, sums[lane], first_row + lane)


cdef inline void _scan_tiles(Group* group) noexcept nogil:
    cdef Py_ssize_t query, first_row = 0, width = group.metric.width
    cdef const double* cells
    while first_row < group.training.count:
        _scale_tile(group, group.training.values + first_row * width)
        for query in range(group.count):
            cells = group.queries + query * width
            # A constant argument lets the compiler make one loop for each distance.
            if group.metric.squares:
                _compare_tile(group, cells, &group.shortlists[query], first_row, True)
            else:
                _compare_tile(group, cells, &group.shortlists[query], first_row, False)
        first_row += LANES


cdef avx2_void _scan_tiles_avx2(Group* group) noexcept nogil:
    _scan_tiles(group)


cdef avx512_void _scan_tiles_avx512(Group* group) noexcept nogil:
    _scan_tiles(group)


cdef inline bint _widens(const Metric* metric, const double* cells) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(metric.width):
        if cells[column] < metric.lows[column] or cells[column] > metric.highs[column]:
            if not metric.nominal[column]:
                return True
    return False


cdef inline void _widen(Metric* metric, Py_ssize_t column, double value) noexcept nogil:
    if value < metric.lows[column]:
        metric.lows[column] = value
    if value > metric.highs[column]:
        metric.highs[column] = value


cdef void _search_dense(
    Group* group, const Rows* queries, Shortlist* shortlists, int level
) noexcept nogil:
    cdef Metric* metric = group.metric
    cdef Py_ssize_t column, query = 0, width = metric.width
    cdef const double* cells
    while query < queries.count:
        for column in range(width):
            _widen(metric, column, queries.values[query * width + column])
        group.shortlists = shortlists + query
        group.count = 0
        while query < queries.count and group.count < MAX_GROUP:
            cells = queries.values + query * width
            if _widens(metric, cells):
                break
            for column in range(width):
                group.queries[group.count * width + column] = _scaled(metric, column, cells[column])
            group.count += 1
            query += 1
        if level == SIMD_AVX512:
            _scan_tiles_avx512(group)
        elif level == SIMD_AVX2:
            _scan_tiles_avx2(group)
        else:
            _scan_tiles(group)


cdef void _search_sparse(
    Metric* metric, const Rows* training, const Rows* queries, Shortlist* shortlists
) noexcept nogil:
    cdef Py_ssize_t query, column, entry
    cdef bint is_listed
    for query in range(queries.count):
        entry = queries.starts[query]
        for column in range(metric.width):
            is_listed = entry < queries.starts[query + 1] and queries.columns[entry] == column
            _widen(metric, column, queries.values[entry] if is_listed else 0)
            entry += is_listed
        _scan_sparse(metric, training, queries, query, &shortlists[query])


cdef Rows _rows_of(cells, Py_ssize_t count) except *:
    """Pointers into dense or sparse cells, which the caller keeps alive."""
    cdef const double[::1] values
    if isinstance(cells, np.ndarray):
        values = cells.reshape(-1)
        return Rows(count, &values[0], NULL, NULL)
    cdef const Py_ssize_t[::1] starts = cells.starts
    cdef const int32_t[::1] columns = cells.columns
    values = cells.values
    return Rows(count, &values[0], &starts[0], &columns[0])


cdef void _search(Metric* metric, Rows* training, Rows* queries, Shortlist* shortlists) except *:
    if training.starts:
        with nogil:
            _search_sparse(metric, training, queries, shortlists)
        return
    cdef double[::1] scaled_queries = np.empty(MAX_GROUP * metric.width)
    cdef double[::1] tile = np.empty((metric.width + 1) * LANES)
    cdef uint8_t[::1] has_gaps = np.empty(metric.width, dtype=np.uint8)
    cdef double* aligned_tile = &tile[0] + (-<size_t>&tile[0] % 64) // sizeof(double)
    cdef Group group = Group(
        metric, training, 0, &scaled_queries[0], NULL, aligned_tile, &has_gaps[0]
    )
    cdef int level = simd_level()
    with nogil:
        _search_dense(&group, queries, shortlists, level)


cdef tuple _collect(Shortlist* shortlists, Py_ssize_t count):
    cdef Py_ssize_t query, place
    cdef Py_ssize_t[::1] starts = np.zeros(count + 1, dtype=np.intp)
    for query in range(count):
        if shortlists[query].out_of_memory:
            raise MemoryError
        _trim(&shortlists[query])
        starts[query + 1] = starts[query] + shortlists[query].count
    cdef Py_ssize_t[::1] rows = np.empty(starts[count], dtype=np.intp)
    cdef double[::1] sums = np.empty(starts[count])
    for query in range(count):
        for place in range(shortlists[query].count):
            rows[starts[query] + place] = shortlists[query].rows[place]
            sums[starts[query] + place] = shortlists[query].sums[place]
    return np.asarray(starts), np.asarray(rows), np.asarray(sums)


def nearest(
    training, Py_ssize_t training_count, queries, const uint8_t[::1] nominal,
    double[:, ::1] ranges, *, bint scales, bint squares, Py_ssize_t wanted,
    bint skip_identical, Py_ssize_t first_own_row,
):
    cdef Py_ssize_t query, count = queries.shape[0]
    cdef Rows training_rows = _rows_of(training, training_count)
    cdef Rows query_rows = _rows_of(queries, count)
    cdef Metric metric = Metric(
        nominal.shape[0], &nominal[0], &ranges[0, 0], &ranges[1, 0], scales, squares
    )
    cdef uint8_t[::1] storage = np.zeros(count * sizeof(Shortlist), dtype=np.uint8)
    cdef Shortlist* shortlists = <Shortlist*>&storage[0]
    for query in range(count):
        shortlists[query].wanted = max(1, min(wanted, training_count))
        shortlists[query].left_out = first_own_row + query if first_own_row >= 0 else -1
        shortlists[query].floor = 0 if skip_identical else -1
        shortlists[query].bound = INFINITY
    try:
        _search(&metric, &training_rows, &query_rows, shortlists)
        return _collect(shortlists, count)
    finally:
        for query in range(count):
            free(shortlists[query].sums)
            free(shortlists[query].rows)
