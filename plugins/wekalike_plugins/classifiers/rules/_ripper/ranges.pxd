"""A `RankCondition` as kernels hold it. Rows are positions in the training set."""

from libc.stdint cimport int32_t, uint32_t

from wekalike_plugins.common.c45.training_set cimport TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, rank_at


cdef struct RankRange:  # holds if the attribute's rank is from `low` to `high`
    int32_t attribute
    uint32_t low
    uint32_t high


cdef inline RankRange range_of(bound):
    return RankRange(attribute=bound.attribute, low=bound.low, high=bound.high)


cdef inline bint holds(const Column* column, RankRange condition, int32_t table_row) noexcept nogil:
    return rank_at(column, table_row) - condition.low <= condition.high - condition.low


cdef inline Py_ssize_t keep_covered(
    TrainingSet training, RankRange condition, int32_t* rows, Py_ssize_t count
) noexcept nogil:
    """Move the rows for which the condition holds to the front, and return how many they are."""
    cdef Column column = training.columns[condition.attribute]
    cdef const int32_t* table_rows = training.table_rows
    cdef Py_ssize_t place, kept = 0
    cdef int32_t row
    for place in range(count):
        row = rows[place]
        rows[kept] = row
        kept += holds(&column, condition, table_rows[row])
    return kept
