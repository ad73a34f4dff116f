# A double as a whole number of decimal units, in exact integer arithmetic.
# For magnitudes from 1e-10 to 1e15, where significand * 5^places fits in 128 bits.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy


cdef extern from "decimal.h" nogil:
    const double POWERS_OF_TEN[]


cdef struct Scaled:
    uint64_t units  # The product with 10^places, rounded down.
    uint64_t rest  # What that leaves, in parts.
    uint64_t parts  # The parts in a unit.
    uint64_t gap  # The parts between this double and the next.


cdef inline uint64_t _bits(double value) noexcept nogil:
    cdef uint64_t bits
    memcpy(&bits, &value, sizeof(bits))
    return bits


cdef inline uint64_t _power_of_five(int power) noexcept nogil:
    """Up to 5^27. The table's powers of ten are exact, but end sooner."""
    cdef int half = power >> 1
    cdef uint64_t root = <uint64_t><int64_t>POWERS_OF_TEN[half] >> half
    return root * root * (5 if power & 1 else 1)


cdef inline uint64_t _high_product(uint64_t left, uint64_t right) noexcept nogil:
    """The upper 64 bits. Not every compiler has integers of 128."""
    cdef uint64_t low = 0xFFFFFFFFU
    cdef uint64_t middle = (left >> 32) * (right & low) + ((left & low) * (right & low) >> 32)
    cdef uint64_t other = (left & low) * (right >> 32) + (middle & low)
    return (left >> 32) * (right >> 32) + (middle >> 32) + (other >> 32)


cdef inline Scaled scaled_exactly(double magnitude, int places) noexcept nogil:
    """`places` must give 14 to 17 digits."""
    cdef uint64_t leading = <uint64_t>1 << 52
    cdef uint64_t significand = _bits(magnitude) & (leading - 1) | leading
    cdef int shift = 1075 - <int>(_bits(magnitude) >> 52) - places
    cdef Scaled scaled
    scaled.gap = _power_of_five(places)
    scaled.parts = <uint64_t>1 << shift
    cdef uint64_t low = significand * scaled.gap
    scaled.units = _high_product(significand, scaled.gap) << (64 - shift) | low >> shift
    scaled.rest = low & (scaled.parts - 1)
    return scaled


cdef inline int64_t shortest_units(double magnitude, int* places) noexcept nogil:
    """The nearest of the shortest decimals that read back as `magnitude`, as `repr` finds it.

    It may have trailing zeros. At most one decimal of 15 digits reads back, so the search starts
    at 14 or 15. The gaps to both neighbours are taken to be equal.
    """
    cdef int binary_digits = <int>(_bits(magnitude) >> 52) - 1022
    cdef int whole_digits = <int>(binary_digits * 0.30103 + 100) - 99
    cdef Scaled scaled
    cdef bint up
    places[0] = max(15 - whole_digits, 0)
    while True:
        scaled = scaled_exactly(magnitude, places[0])
        up = 2 * scaled.rest + (scaled.units & 1) > scaled.parts
        if 2 * (scaled.parts - scaled.rest if up else scaled.rest) < scaled.gap:
            return scaled.units + up
        places[0] += 1
