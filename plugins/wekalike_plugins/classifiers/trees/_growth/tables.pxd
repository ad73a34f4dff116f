"""Adding up the weights of ordered rows by class, and by label, in their order.

An addition to memory has to wait for the last one to the same cell, and in skewed data most go to
one cell. So a small table is held in registers, and each row is added to all of its cells: once to
its own, and zero times to the others, which changes no bit.
"""

from libc.stdint cimport int32_t, uint16_t
from libc.string cimport memcpy, memset

from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void
from wekalike_plugins.classifiers.trees._growth.cuts cimport OrderedRows, row_at
from wekalike_plugins.classifiers.trees._growth.sample cimport Row
from wekalike_plugins.classifiers.trees._growth.splitter cimport LANES
from wekalike_plugins.common.ranks.columns cimport Column, rank_at

cdef extern from "small_table.h" nogil:
    enum:
        SMALL_TABLE_CELLS

    ctypedef struct SmallTable:
        pass

    void add_to_cell(SmallTable* table, size_t cell, double weight)


cdef struct Tables:  # of up to `LANES` nominal attributes
    const Column* columns[LANES]
    double* cells[LANES]  # by label and class, with a last row for the rows that have no label
    const int32_t* codes  # by class: its place in a row
    Py_ssize_t classes  # those present in the node
    int level  # of the vector instructions


cdef inline Py_ssize_t table_size(const Column* column, Py_ssize_t classes) noexcept nogil:
    return max((column.size + 1) * classes, <Py_ssize_t>SMALL_TABLE_CELLS)


cdef inline void _fill_small(
    const Tables* tables, Py_ssize_t lanes, const OrderedRows* ordered
) noexcept nogil:
    cdef SmallTable[LANES] sums
    cdef const uint16_t* ranks[LANES]
    cdef Py_ssize_t place, lane, code
    cdef const Row* row
    memset(sums, 0, sizeof(sums))
    for lane in range(lanes):
        ranks[lane] = tables.columns[lane].narrow
    for place in range(ordered.count):
        row = row_at(ordered, place)
        code = tables.codes[<Py_ssize_t>row.target]
        for lane in range(lanes):
            add_to_cell(&sums[lane], ranks[lane][row.row] * tables.classes + code, row.weight)
    for lane in range(lanes):
        memcpy(tables.cells[lane], &sums[lane], sizeof(SmallTable))


cdef inline void _fill(
    const Tables* tables, Py_ssize_t lanes, const OrderedRows* ordered
) noexcept nogil:
    cdef Py_ssize_t place, lane, code, rank, classes = tables.classes
    cdef bint is_small = True
    cdef const Column* column
    cdef const Row* row
    for lane in range(lanes):
        column = tables.columns[lane]
        is_small &= column.narrow != NULL
        is_small &= (column.size + column.has_missing) * classes <= SMALL_TABLE_CELLS
    if is_small:
        _fill_small(tables, lanes, ordered)
        return
    for place in range(ordered.count):
        row = row_at(ordered, place)
        code = tables.codes[<Py_ssize_t>row.target]
        for lane in range(lanes):
            rank = rank_at(tables.columns[lane], row.row)
            tables.cells[lane][rank * classes + code] += row.weight


cdef inline void _fill_lanes(
    const Tables* tables, Py_ssize_t lanes, const OrderedRows* ordered
) noexcept nogil:
    """With a constant count, the compiler unrolls the lanes."""
    if lanes == LANES:
        _fill(tables, LANES, ordered)
    elif lanes == 2:
        _fill(tables, 2, ordered)
    else:
        _fill(tables, 1, ordered)


cdef inline avx2_void _fill_lanes_avx2(
    const Tables* tables, Py_ssize_t lanes, const OrderedRows* ordered
) noexcept nogil:
    _fill_lanes(tables, lanes, ordered)


cdef inline avx512_void _fill_lanes_avx512(
    const Tables* tables, Py_ssize_t lanes, const OrderedRows* ordered
) noexcept nogil:
    _fill_lanes(tables, lanes, ordered)


cdef inline void fill_tables(
    const Tables* tables, Py_ssize_t lanes, const OrderedRows* ordered
) noexcept nogil:
    """Their cells must be zeros."""
    if tables.level == SIMD_AVX512:
        _fill_lanes_avx512(tables, lanes, ordered)
    elif tables.level == SIMD_AVX2:
        _fill_lanes_avx2(tables, lanes, ordered)
    else:
        _fill_lanes(tables, lanes, ordered)


cdef inline void _weigh(
    const Tables* tables, const OrderedRows* ordered, double* weights
) noexcept nogil:
    cdef const int32_t* codes = tables.codes
    cdef Py_ssize_t classes = tables.classes, place
    cdef SmallTable sums
    cdef const Row* row
    if classes <= SMALL_TABLE_CELLS:
        memset(&sums, 0, sizeof(sums))
        for place in range(ordered.known):
            row = row_at(ordered, place)
            add_to_cell(&sums, codes[<Py_ssize_t>row.target], row.weight)
        memcpy(weights, &sums, classes * sizeof(double))
        return
    memset(weights, 0, classes * sizeof(double))
    for place in range(ordered.known):
        row = row_at(ordered, place)
        weights[codes[<Py_ssize_t>row.target]] += row.weight


cdef inline avx2_void _weigh_avx2(
    const Tables* tables, const OrderedRows* ordered, double* weights
) noexcept nogil:
    _weigh(tables, ordered, weights)


cdef inline avx512_void _weigh_avx512(
    const Tables* tables, const OrderedRows* ordered, double* weights
) noexcept nogil:
    _weigh(tables, ordered, weights)


cdef inline void weigh_known_rows(
    const Tables* tables, const OrderedRows* ordered, double* weights
) noexcept nogil:
    """Set the weight of each class."""
    if tables.level == SIMD_AVX512:
        _weigh_avx512(tables, ordered, weights)
    elif tables.level == SIMD_AVX2:
        _weigh_avx2(tables, ordered, weights)
    else:
        _weigh(tables, ordered, weights)
