"""How far apart two values must be for a cut to part them.

C4.5 takes close values for equal. That ignores noise in the last digits, but it would leave no
cut in a column of small values, or in one of so many rows that all neighbours are close.
Predicted probabilities crowd at 0 and 1 without being either, so there close values stay equal.
"""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from wekalike_plugins.common.c45.training_set cimport TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, rank_at

import numpy as np

cdef double MOST_MERGED = 0.01  # of the pairs of rows with different values
cdef double SATURATED = 0.01  # A probability this close to 0 or 1 is as good as certain.


def least_gaps(TrainingSet training, double usual=1e-5):
    """By attribute: the usual gap, or 0 where that would leave too many rows without a cut."""
    result = np.full(training.width, usual)
    cdef double[::1] gaps = result
    cdef int32_t[::1] counts = np.empty(training._ranked.most_ranks + 1, np.int32)
    cdef const Column* column
    cdef Py_ssize_t attribute
    with nogil:
        for attribute in range(training.width):
            column = &training.columns[attribute]
            if not column.is_nominal and _has_close_values(column, usual):
                _count_ranks(training, column[0], &counts[0])
                if _merges_many(column, &counts[0], usual):
                    gaps[attribute] = 0
    return result


cdef bint _has_close_values(const Column* column, double gap) noexcept nogil:
    cdef uint32_t rank
    for rank in range(1, column.size):
        if not column.values[rank - 1] + gap < column.values[rank]:
            return True
    return False


cdef void _count_ranks(TrainingSet training, Column column, int32_t* counts) noexcept nogil:
    """Only the training set's own rows count, since the table also holds those of other folds."""
    cdef const int32_t* table_rows = training.table_rows
    cdef Py_ssize_t position
    memset(counts, 0, (column.size + 1) * sizeof(int32_t))
    for position in range(training.row_count):
        counts[rank_at(&column, table_rows[position])] += training.cases[position].label >= 0


cdef bint _holds_probabilities(const Column* column, const int32_t* counts) noexcept nogil:
    """Values from 0 to 1, of which several are near 1. A normalised outlier is only one."""
    cdef Py_ssize_t rows = 0, rows_near_one = 0, values_near_one = 0
    cdef uint32_t rank
    for rank in range(column.size):
        if counts[rank]:
            if not 0 <= column.values[rank] <= 1:
                return False
            rows += counts[rank]
            if column.values[rank] > 1 - SATURATED:
                rows_near_one += counts[rank]
                values_near_one += 1
    return values_near_one > 1 and rows_near_one > 2 * SATURATED * rows


cdef bint _merges_many(const Column* column, const int32_t* counts, double gap) noexcept nogil:
    cdef double below = 0, since_cut = 0, pairs = 0, merged = 0, last = 0
    cdef bint saturates = _holds_probabilities(column, counts)
    cdef uint32_t rank
    for rank in range(column.size):
        if counts[rank]:
            if last + gap < column.values[rank]:
                since_cut = 0
            pairs += below * counts[rank]
            if not saturates or SATURATED <= column.values[rank] <= 1 - SATURATED:
                merged += since_cut * counts[rank]
            below += counts[rank]
            since_cut += counts[rank]
            last = column.values[rank]
    return merged > MOST_MERGED * pairs
