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


cdef struct Range:
    double low
    double high


cdef struct Metric:
    Py_ssize_t width
    const uint8_t* nominal
    const double* lows  # of the training rows, as is the next
    const double* highs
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


cdef inline bint _is_outside(const Metric* metric, Py_ssize_t column, double value) noexcept nogil:
    return value < metric.lows[column] or value > metric.highs[column]


cdef inline Range _range(const Metric* metric, Py_ssize_t column, double own) noexcept nogil:
    """The training rows' range, widened by the query's own value."""
    cdef double low = metric.lows[column], high = metric.highs[column]
    return Range(own if own < low else low, own if own > high else high)


cdef inline double _scaled(const Metric* metric, Range ends, double value) noexcept nogil:
    if not metric.scales or isnan(value):
        return value
    return 0 if ends.high == ends.low else (value - ends.low) / (ends.high - ends.low)


cdef inline Range _scaled_range(const Metric* metric, Range ends) noexcept nogil:
    if metric.scales:
        return Range(0, 1)
    return ends if ends.low <= ends.high else Range(0, 0)  # No value is known.


cdef inline double _gap(double own, double other, Range ends) noexcept nogil:
    """The difference of two numbers in a range, either of which may be missing."""
    cdef double known = other if isnan(own) else own
    cdef double farthest = (
        ends.high - ends.low if isnan(known) else max(known - ends.low, ends.high - known)
    )
    return farthest if isnan(own) or isnan(other) else own - other


cdef void _scan_sparse(
    const Metric* metric, const Rows* training, const Rows* queries, Py_ssize_t query,
    Shortlist* shortlist,
) noexcept nogil:
    cdef Py_ssize_t row, own, other, own_column, other_column, column
    cdef Py_ssize_t own_end = queries.starts[query + 1], other_end
    cdef double total, own_value, other_value, difference
    cdef Range ends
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
                ends = _range(metric, column, own_value)
                difference = _gap(
                    _scaled(metric, ends, own_value), _scaled(metric, ends, other_value),
                    _scaled_range(metric, ends),
                )
            total += _term(difference, metric.squares)
        _offer(shortlist, total, row)


cdef struct Group:
    # Consecutive dense queries, which share each tile as the training rows' ranges scale it.
    Metric* metric
    Rows* training  # in tiles
    Py_ssize_t count
    const double* queries
    double* scaled_queries
    Shortlist* shortlists
    double* tile  # the current one, scaled
    uint8_t* has_gaps  # by column of that tile


cdef inline void _scale_lanes(const double* cells, Range ends, double* scaled) noexcept nogil:
    cdef Py_ssize_t lane
    cdef double span = 1 if ends.high == ends.low else ends.high - ends.low
    for lane in range(LANES):
        scaled[lane] = (cells[lane] - ends.low) / span


cdef inline void _scale_tile(Group* group, const double* cells) noexcept nogil:
    cdef const Metric* metric = group.metric
    cdef Py_ssize_t column, lane, gaps
    cdef Range ends
    for column in range(metric.width):
        ends = Range(metric.lows[column], metric.highs[column])
        if metric.nominal[column] or not metric.scales:
            ends = Range(0, 1)
        _scale_lanes(cells, ends, group.tile + column * LANES)
        gaps = 0
        for lane in range(LANES):
            gaps += cells[lane] != cells[lane]
        group.has_gaps[column] = gaps > 0
        cells += LANES


cdef inline void _compare_tile(
    const Group* group, Py_ssize_t query, Py_ssize_t first_row, bint widens, bint squares
) noexcept nogil:
    cdef const Metric* metric = group.metric
    cdef const double* values = group.queries + query * metric.width
    cdef const double* scaled_values = group.scaled_queries + query * metric.width
    cdef const double* unscaled_tile = group.training.values + first_row * metric.width
    cdef Shortlist* shortlist = &group.shortlists[query]
    cdef const double* cells
    cdef double sums[LANES]
    cdef double results[LANES]
    cdef double rescaled[LANES]
    cdef Py_ssize_t column, lane, hopeful, start = 0
    cdef double own, bound = shortlist.bound
    cdef Range ends
    for lane in range(LANES):
        sums[lane] = 0
    while start < metric.width:
        for column in range(start, min(start + <Py_ssize_t>COLUMNS_PER_CHECK, metric.width)):
            own = scaled_values[column]
            cells = group.tile + column * LANES
            if metric.nominal[column]:
                for lane in range(LANES):
                    sums[lane] += 1.0 if cells[lane] != own else 0.0
                continue
            if widens and _is_outside(metric, column, values[column]):
                ends = _range(metric, column, values[column])
                _scale_lanes(unscaled_tile + column * LANES, ends, rescaled)
                cells = rescaled
            if group.has_gaps[column] or isnan(own):
                ends = _scaled_range(metric, _range(metric, column, values[column]))
                for lane in range(LANES):
                    results[lane] = _gap(own, cells[lane], ends)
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


cdef bint _scale_query(Group* group, Py_ssize_t query) noexcept nogil:
    """Return whether it widens a range, so that the shared scaling does not fit it."""
    cdef const Metric* metric = group.metric
    cdef Py_ssize_t column, first = query * metric.width
    cdef double value
    cdef bint widens = False
    for column in range(metric.width):
        value = group.queries[first + column]
        if metric.scales and not metric.nominal[column]:
            widens |= _is_outside(metric, column, value)
            value = _scaled(metric, _range(metric, column, value), value)
        group.scaled_queries[first + column] = value
    return widens


cdef inline void _scan_tiles(Group* group) noexcept nogil:
    cdef Py_ssize_t query, first_row = 0
    cdef bint widens[MAX_GROUP]
    for query in range(group.count):
        widens[query] = _scale_query(group, query)
    while first_row < group.training.count:
        _scale_tile(group, group.training.values + first_row * group.metric.width)
        for query in range(group.count):
            # Constant arguments let the compiler make one loop for each case.
            if widens[query] and group.metric.squares:
                _compare_tile(group, query, first_row, True, True)
            elif widens[query]:
                _compare_tile(group, query, first_row, True, False)
            elif group.metric.squares:
                _compare_tile(group, query, first_row, False, True)
            else:
                _compare_tile(group, query, first_row, False, False)
        first_row += LANES


cdef avx2_void _scan_tiles_avx2(Group* group) noexcept nogil:
    _scan_tiles(group)


cdef avx512_void _scan_tiles_avx512(Group* group) noexcept nogil:
    _scan_tiles(group)


cdef void _search_dense(
    Group* group, const Rows* queries, Shortlist* shortlists, int level
) noexcept nogil:
    cdef Py_ssize_t first = 0
    while first < queries.count:
        group.count = min(<Py_ssize_t>MAX_GROUP, queries.count - first)
        group.queries = queries.values + first * group.metric.width
        group.shortlists = shortlists + first
        if level == SIMD_AVX512:
            _scan_tiles_avx512(group)
        elif level == SIMD_AVX2:
            _scan_tiles_avx2(group)
        else:
            _scan_tiles(group)
        first += group.count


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
    cdef Py_ssize_t query
    if training.starts:
        with nogil:
            for query in range(queries.count):
                _scan_sparse(metric, training, queries, query, &shortlists[query])
        return
    cdef double[::1] scaled_queries = np.empty(MAX_GROUP * metric.width)
    cdef double[::1] tile = np.empty((metric.width + 1) * LANES)
    cdef uint8_t[::1] has_gaps = np.empty(metric.width, dtype=np.uint8)
    cdef double* aligned_tile = &tile[0] + (-<size_t>&tile[0] % 64) // sizeof(double)
    cdef Group group = Group(
        metric, training, 0, NULL, &scaled_queries[0], NULL, aligned_tile, &has_gaps[0]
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
    const double[:, ::1] ranges, *, bint scales, bint squares, Py_ssize_t wanted,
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
