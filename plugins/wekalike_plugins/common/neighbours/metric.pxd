"""One column's part in a p-norm: its range, its scaling and the difference of two values."""

from libc.math cimport INFINITY, fabs, isnan, pow
from libc.stdint cimport uint8_t


cdef struct Range:
    double low
    double high


cdef struct Metric:
    Py_ssize_t width  # compared columns
    const uint8_t* nominal  # by column
    const double* lows  # of the training rows, as is the next
    const double* highs
    bint scales  # whether the range of a number becomes 0 to 1
    double power  # the p of the norm


cdef inline double add_difference(double total, double difference, double power) noexcept nogil:
    if power == 2:
        return total + difference * difference
    if power == 1:
        return total + fabs(difference)
    if power == INFINITY:
        return max(total, fabs(difference))
    return total + pow(fabs(difference), power)


cdef inline bint is_outside(const Metric* metric, Py_ssize_t column, double value) noexcept nogil:
    return value < metric.lows[column] or value > metric.highs[column]


cdef inline Range widened_range(const Metric* metric, Py_ssize_t column, double own) noexcept nogil:
    """The training rows' range, widened by the query's own value."""
    cdef double low = metric.lows[column], high = metric.highs[column]
    return Range(own if own < low else low, own if own > high else high)


cdef inline double scaled_value(const Metric* metric, Range ends, double value) noexcept nogil:
    if not metric.scales or isnan(value):
        return value
    return 0 if ends.high == ends.low else (value - ends.low) / (ends.high - ends.low)


cdef inline Range scaled_range(const Metric* metric, Range ends) noexcept nogil:
    if metric.scales:
        return Range(0, 1)
    return ends if ends.low <= ends.high else Range(0, 0)  # No value is known.


cdef inline double difference_of(double own, double other, Range ends) noexcept nogil:
    """The difference of two numbers in a range, either of which may be missing."""
    cdef double known = other if isnan(own) else own
    cdef double farthest = (
        ends.high - ends.low if isnan(known) else max(known - ends.low, ends.high - known)
    )
    return farthest if isnan(own) or isnan(other) else own - other
