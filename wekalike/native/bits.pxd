"""Bit counts and cache hints, for which C has no portable words."""

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int lowest_bit(uint64_t bits) {
        unsigned long place;
        _BitScanForward64(&place, bits);
        return (int)place;
    }
    #define prefetch(address)
    #else
    #define lowest_bit __builtin_ctzll
    #define prefetch __builtin_prefetch
    #endif
    """
    int lowest_bit(uint64_t bits) noexcept  # The place of the lowest 1; `bits` must not be 0.
    void prefetch(const void* address) noexcept


cdef inline int bit_length(size_t number) noexcept nogil:
    cdef int bits = 0
    while number >> bits:
        bits += 1
    return bits
