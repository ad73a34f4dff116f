from libc.stdint cimport int32_t, uint32_t

from wekalike_plugins.classifiers.trees._c45.sample cimport Sample
from wekalike_plugins.classifiers.trees._ranks.columns cimport rank_at


cdef struct Range:  # a condition: the attribute's rank is from `low` to `high`
    int32_t attribute
    uint32_t low
    uint32_t high


cdef inline bint holds(Sample sample, Range condition, Py_ssize_t position) noexcept nogil:
    cdef uint32_t rank = rank_at(&sample.columns[condition.attribute], sample.table_rows[position])
    return rank - condition.low <= condition.high - condition.low
