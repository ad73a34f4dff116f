# Reading a plain decimal number, correctly rounded and whatever the C locale.

from cpython.conversion cimport PyOS_string_to_double
from libc.stdint cimport int64_t, uint64_t


cdef extern from "decimal.h" nogil:
    enum:
        LARGEST_EXACT_POWER
    const double POWERS_OF_TEN[]
    bint scale_decimal(uint64_t mantissa, int64_t exponent, double* result)


cdef enum:
    MANTISSA_DIGITS = 19  # So many always fit in 64 bits.
    HUGE_EXPONENT = 100000


cdef inline bint is_digit(char character) noexcept nogil:
    return <unsigned char>(character - c'0') < 10


cdef inline const char* _scan_digits(const char* at, uint64_t* number) noexcept nogil:
    cdef uint64_t digits = number[0]
    while is_digit(at[0]):
        digits = 10 * digits + <uint64_t>(at[0] - c'0')
        at += 1
    number[0] = digits
    return at


cdef inline const char* _scan_exponent(const char* at, int64_t* exponent) noexcept nogil:
    """Add the exponent whose `e` is at `at`. An `e` without digits is left unread."""
    cdef bint negative = at[1] == c'-'
    cdef const char* digit = at + 1 + (negative or at[1] == c'+')
    cdef int64_t size = 0
    if not is_digit(digit[0]):
        return at
    while is_digit(digit[0]):
        size = min(10 * size + (digit[0] - c'0'), HUGE_EXPONENT)
        digit += 1
    exponent[0] += -size if negative else size
    return digit


cdef inline Py_ssize_t _leading_zeros(const char* at) noexcept nogil:
    cdef Py_ssize_t count = 0
    while at[0] == c'0' or at[0] == c'.':
        count += at[0] == c'0'
        at += 1
    return count


cdef inline const char* scan_decimal(const char* start, double* value) except NULL:
    """Read the number at `start` and return its end, which is `start` if there is none.

    The text must end in a character that cannot be part of a number.
    """
    cdef bint negative = start[0] == c'-'
    cdef const char* first = start + (negative | (start[0] == c'+'))
    cdef uint64_t mantissa = 0
    cdef const char* end = _scan_digits(first, &mantissa)
    cdef const char* point = end
    cdef Py_ssize_t digits = end - first
    cdef int64_t exponent = 0
    cdef char* unread
    if point[0] == c'.':
        end = _scan_digits(point + 1, &mantissa)
        exponent = point + 1 - end
        digits -= exponent
    if digits == 0:
        return start
    if digits > MANTISSA_DIGITS and digits < 2 * MANTISSA_DIGITS:
        digits -= _leading_zeros(first)
    if end[0] == c'e' or end[0] == c'E':
        end = _scan_exponent(end, &exponent)
    if digits > MANTISSA_DIGITS or not scale_decimal(mantissa, exponent, value):
        value[0] = PyOS_string_to_double(first, &unread, NULL)
    value[0] *= 1 - 2 * negative
    return end
