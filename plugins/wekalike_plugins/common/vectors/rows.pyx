"""Weighted sums and exponentials over rows that are held column by column."""

from libc.stddef cimport ptrdiff_t

from wekalike.native.bits cimport prefetch
from wekalike.native.simd cimport simd_level

import numpy as np


cdef extern from "levels.h" nogil:
    void add_products_at(
        int level, const double* cells, ptrdiff_t stride, const int32_t* columns,
        const double* weights, ptrdiff_t terms, double start, double* sums, ptrdiff_t rows,
    )
    void exponentiate_at(int level, double* values, ptrdiff_t count, double factor)


cdef enum:
    MOST_LANES = 8
    ROWS_AHEAD = 16  # that are fetched early, a cache line of 8 cells at a time
    ROWS_PER_BLOCK = 32  # that stay in the first-level cache while all their columns are read


cdef void add_products(
    int level, const double* cells, Py_ssize_t stride, Terms terms, double* sums, Py_ssize_t rows
) noexcept nogil:
    add_products_at(
        level, cells, stride, terms.columns, terms.weights, terms.count, terms.start, sums, rows
    )


cdef void exponentiate(int level, double* values, Py_ssize_t count, double factor) noexcept nogil:
    exponentiate_at(level, values, count, factor)


def weighted_sums(
    const double[:, ::1] by_column, const double[:, ::1] weights, const double[::1] starts
):
    cdef Py_ssize_t unit, block, first, rows = by_column.shape[1]
    if rows % MOST_LANES or (weights.shape[0], weights.shape[1]) != (len(starts), len(by_column)):
        raise ValueError("the weights do not fit the columns")
    result = np.empty((weights.shape[0], rows))
    cdef double[:, ::1] sums = result
    cdef int level = simd_level()
    with nogil:
        for block in range((rows + ROWS_PER_BLOCK - 1) // ROWS_PER_BLOCK):
            first = block * ROWS_PER_BLOCK
            for unit in range(weights.shape[0]):
                add_products(
                    level, &by_column[0, first], rows,
                    Terms(NULL, &weights[unit, 0], weights.shape[1], starts[unit]),
                    &sums[unit, first], min(<Py_ssize_t>ROWS_PER_BLOCK, rows - first),
                )
    return result


def gather_columns(
    const double[:, ::1] cells, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] columns,
    double[:, ::1] by_column,
):
    cdef const double* sources[MOST_LANES]
    cdef double* target
    cdef Py_ssize_t block, lane, place, column, first, count = rows.shape[0]
    with nogil:
        for block in range(count // MOST_LANES):
            first = block * MOST_LANES
            for lane in range(MOST_LANES):
                sources[lane] = &cells[rows[first + lane], 0]
            if first + ROWS_AHEAD + MOST_LANES <= count and cells.shape[1] <= 8 * columns.shape[0]:
                for lane in range(MOST_LANES):
                    for place in range((cells.shape[1] + 7) // 8):
                        prefetch(&cells[rows[first + ROWS_AHEAD + lane], 8 * place])
            for place in range(columns.shape[0]):
                column, target = columns[place], &by_column[place, first]
                for lane in range(MOST_LANES):
                    target[lane] = sources[lane][column]
        for first in range(count - count % MOST_LANES, count):
            for place in range(columns.shape[0]):
                by_column[place, first] = cells[rows[first], columns[place]]
