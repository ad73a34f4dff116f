"""The natural logarithm, correctly rounded for all but under one argument in a million.

Java's is as good. The C library's can be off by a bit once in 2,000, which is enough to decide
between tied splits. A number is written as 2**k · (STEPS / n) · (1 + r), with r exact and below
2**-8, and the three logarithms are added with their rounding errors carried along.
"""

from libc cimport math
from libc.float cimport DBL_MAX, DBL_MIN
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    STEPS = 256
    HEAD_BITS = 42  # after the point; sums of such heads are exact
    EXACT_BITS = 128


cdef struct DoubleDouble:  # the number head + tail
    double head
    double tail


cdef DoubleDouble[2 * STEPS + 1] step_logs  # by n, from STEPS / 2 on: ln(STEPS / n)
cdef uint64_t ROOT_HALF_BITS = 0x3FE6A09E667F3BCDULL
cdef uint64_t UPPER_26_BITS = 0xFFFFFFFFF8000000ULL


cdef _tabulate():
    """In whole numbers, from ln((n + 1) / n) = 2·atanh(1 / (2n + 1))."""
    one = int(1) << <object>EXACT_BITS
    head_unit = one >> HEAD_BITS
    rises = {STEPS // 2: 0}
    for step in list(range(STEPS // 2, 2 * STEPS)):
        odd = 2 * step + 1
        power, rise = 2 * one // odd, rises[step]
        for divisor in (1, 3, 5, 7, 9, 11, 13):
            rise += power // divisor
            power //= odd * odd
        rises[step + 1] = rise
    for step, rise in rises.items():
        heads, rest = divmod(rises[STEPS] - rise + head_unit // 2, head_unit)
        step_logs[step] = DoubleDouble(heads * head_unit / one, (rest - head_unit // 2) / one)


_tabulate()


cdef inline uint64_t _bits_of(double number) noexcept nogil:
    cdef uint64_t bits
    memcpy(&bits, &number, sizeof(bits))
    return bits


cdef inline double _number_of(uint64_t bits) noexcept nogil:
    cdef double number
    memcpy(&number, &bits, sizeof(number))
    return number


cdef inline double _upper_half(double number) noexcept nogil:
    """Short enough that its product with another such is exact."""
    return _number_of(_bits_of(number) & UPPER_26_BITS)


cdef double java_log(double number) noexcept nogil:
    if not DBL_MIN <= number <= DBL_MAX:
        return math.log(number)
    cdef int64_t exponent = <int64_t>(_bits_of(number) - ROOT_HALF_BITS) >> 52
    cdef double fraction = _number_of(_bits_of(number) - (<uint64_t>exponent << 52))  # near 1
    cdef int step = <int>(<double>STEPS / fraction + 0.5)
    cdef double factor = step / <double>STEPS, upper = _upper_half(fraction)
    cdef double r = (upper * factor - 1) + (fraction - upper) * factor
    cdef DoubleDouble log_two = step_logs[STEPS // 2]
    cdef double head = exponent * log_two.head + step_logs[step].head
    cdef double tail = exponent * log_two.tail + step_logs[step].tail

    # ln(1 + r) = r - r²/2 + r³/3 - ..., of which the first two terms need more than a double.
    upper = _upper_half(r)
    cdef double half_square = upper * upper / 2, square = r * r
    cdef double first = head + r, second = first - half_square
    tail += ((head - first) + r) + ((first - second) - half_square)
    tail -= (r - upper) * (r + upper) / 2
    cdef double series = (1.0 / 7 - r / 8) + square * (1.0 / 9)
    series = (1.0 / 3 - r / 4) + square * ((1.0 / 5 - r * (1.0 / 6)) + square * series)
    return second + (tail + r * square * series)
