"""The grid that naive Bayes rounds a column to.

WEKA's steps by the mean gap between distinct values, and runs through 0. A column that lies far
from 0 has it run through its least value. Where the rounding would wipe out what a column says, the
grid steps by the median gap and runs through the median value.
"""

from libc.math cimport fabs, isnan, rint, sqrt

from wekalike.native.sort cimport weka_sort

import numpy as np

cdef double DEFAULT_PRECISION = 0.01
cdef double LEAST_STEPS = 1000  # that a raised precision leaves in the range
cdef double MOST_DEVIATIONS_FROM_ZERO = 1e5

# The shares of the pairs of rows with different values that rounding may merge.
cdef double MOST_MERGED = 0.9
cdef double MOST_MERGED_BY_OUTLIERS = 0.5
cdef double MOST_MERGED_AT_EVEN_GAPS = 0.1

cdef double BULK_SHARE = 0.8  # of the rows
cdef double OUTLIER_DISTANCE = 10  # in widths of the bulk
cdef double EVEN_TOLERANCE = 1e-3


cdef struct Column:
    double* values  # distinct and ascending
    double* counts  # of rows, by value
    Py_ssize_t size  # of those two
    double rows  # that have a value


cdef inline void _append(Column* column, double value, double count) noexcept nogil:
    if column.size == 0 or value != column.values[column.size - 1]:
        column.values[column.size], column.counts[column.size] = value, 0
        column.size += 1
    column.counts[column.size - 1] += count
    column.rows += count


cdef void _read(
    Column* column, const double* values, Py_ssize_t count, Py_ssize_t zeros
) noexcept nogil:
    cdef Py_ssize_t place
    column.size, column.rows = 0, 0
    for place in range(count):
        if isnan(values[place]):
            break
        if zeros and values[place] >= 0:
            _append(column, 0, zeros)
            zeros = 0
        _append(column, values[place], 1)
    if zeros:
        _append(column, 0, zeros)


cdef double _mean_gap(const Column* column) noexcept nogil:
    cdef Py_ssize_t place
    cdef double total = 0
    for place in range(1, column.size):
        total += column.values[place] - column.values[place - 1]
    return total / (column.size - 1)


cdef bint _is_far_from_zero(const Column* column) noexcept nogil:
    cdef Py_ssize_t place
    cdef double offset, mean = 0, square = 0
    for place in range(column.size):
        offset = column.values[place] - column.values[0]
        mean += column.counts[place] * offset
        square += column.counts[place] * offset * offset
    mean, square = mean / column.rows, square / column.rows
    return fabs(column.values[0] + mean) > MOST_DEVIATIONS_FROM_ZERO * sqrt(square - mean * mean)


cdef bint _has_even_gaps(const Column* column, double gap) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(1, column.size):
        if fabs(column.values[place] - column.values[place - 1] - gap) > EVEN_TOLERANCE * gap:
            return False
    return True


cdef bint _stands_apart(const Column* column, Py_ssize_t first, Py_ssize_t last) noexcept nogil:
    cdef const double* values = column.values
    cdef double distance = OUTLIER_DISTANCE * (values[last] - values[first])
    return (first == 0 or values[first] - values[first - 1] > distance) and (
        last == column.size - 1 or values[last + 1] - values[last] > distance
    )


cdef bint _is_surely_fine(const Column* column, double precision) noexcept nogil:
    """A quick test for values without ties: no step holds over 3 in 64 of them."""
    cdef Py_ssize_t part, stride = column.size // 64
    if column.size != column.rows:
        return False
    for part in range(63):
        if not column.values[(part + 1) * stride] - column.values[part * stride] > 2 * precision:
            return False
    return column.size >= 64 * 64


cdef bint _is_too_coarse(const Column* column, double precision, double origin) noexcept nogil:
    cdef Py_ssize_t first = 0, end
    cdef double step, rows, equal_pairs = 0, pairs_on_one_step = 0
    cdef bint has_outliers = False
    if _is_surely_fine(column, precision):
        return False
    while first < column.size:
        step, rows, end = rint((column.values[first] - origin) / precision), 0, first
        while end == first or (
            end < column.size and rint((column.values[end] - origin) / precision) == step
        ):
            rows += column.counts[end]
            equal_pairs += column.counts[end] * column.counts[end]
            end += 1
        pairs_on_one_step += rows * rows
        if rows >= BULK_SHARE * column.rows:
            has_outliers = _stands_apart(column, first, end - 1)
        first = end
    cdef double merged = (
        (pairs_on_one_step - equal_pairs) / (column.rows * column.rows - equal_pairs)
    )
    return (
        merged > MOST_MERGED
        or (merged > MOST_MERGED_BY_OUTLIERS and has_outliers)
        # Values such as 1, 3 and 5 lie halfway between steps, and are rounded towards each other.
        or (merged > MOST_MERGED_AT_EVEN_GAPS and _has_even_gaps(column, precision))
    )


cdef double _median_gap(const Column* column, double* gaps, Py_ssize_t* places) noexcept nogil:
    """Each gap counts once for each pair of rows that it alone keeps apart."""
    cdef Py_ssize_t place, last = column.size - 2
    cdef double half = 0
    for place in range(last + 1):
        gaps[place], places[place] = column.values[place + 1] - column.values[place], place
        half += column.counts[place] * column.counts[place + 1] / 2
    weka_sort(gaps, places, last + 1)
    for place in range(last):
        half -= column.counts[places[place]] * column.counts[places[place] + 1]
        if half <= 0:
            return gaps[place]
    return gaps[last]


cdef double _median(const Column* column) noexcept nogil:
    cdef Py_ssize_t place = 0
    cdef double rows = column.counts[0]
    while 2 * rows < column.rows:
        place += 1
        rows += column.counts[place]
    return column.values[place]


def choose_grids(
    const double[::1] values, const Py_ssize_t[::1] starts, Py_ssize_t rows, double finest
):
    cdef Py_ssize_t place, count, width = starts.shape[0] - 1
    cdef double[::1] precisions = np.full(width, DEFAULT_PRECISION), origins = np.zeros(width)
    cdef double[:, ::1] scratch = np.empty((3, rows + 1))
    cdef Py_ssize_t[::1] places = np.empty(rows + 1, dtype=np.intp)
    cdef Column column = Column(&scratch[0, 0], &scratch[1, 0], 0, 0)
    cdef double span
    with nogil:
        for place in range(width):
            count = starts[place + 1] - starts[place]
            _read(&column, &values[starts[place]], count, rows - count)
            if column.size < 2:
                continue
            span = column.values[column.size - 1] - column.values[0]
            precisions[place] = max(_mean_gap(&column), min(finest, span / LEAST_STEPS))
            if _is_far_from_zero(&column):
                origins[place] = column.values[0]
            if _is_too_coarse(&column, precisions[place], origins[place]):
                precisions[place] = _median_gap(&column, &scratch[2, 0], &places[0])
                origins[place] = _median(&column)
    return np.asarray(precisions), np.asarray(origins)
