"""A hash set of doubles. Sorting and searching millions of them takes longer than writing them."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

import numpy as np

cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15U  # 2^64 over the golden ratio, which spreads the bits.


@cython.final
cdef class NumberSet:
    """Room for `size` numbers, none of which is 0 or NaN. An empty slot holds 0."""

    cdef double[::1] slots
    cdef int shift
    cdef Py_ssize_t room

    def __init__(self, size):
        bits = (size + size // 2 + 1).bit_length()
        self.slots = np.zeros(1 << bits)
        self.shift = 64 - bits
        self.room = size

    def add(self, const double[::1] values):
        cdef Py_ssize_t place
        self.room -= len(values)
        if self.room < 0:
            raise ValueError("The set is full.")
        for place in range(len(values)):
            self.slot_of(values[place])[0] = values[place]

    def holds_any(self, const double[::1] values):
        cdef Py_ssize_t place
        for place in range(len(values)):
            if self.slot_of(values[place])[0] != 0:
                return True
        return False

    cdef inline double* slot_of(self, double value) noexcept:
        cdef uint64_t bits
        memcpy(&bits, &value, sizeof(bits))
        cdef Py_ssize_t slot = (bits ^ bits >> 32) * GOLDEN >> self.shift
        while self.slots[slot] != 0 and self.slots[slot] != value:
            slot = (slot + 1) & (self.slots.shape[0] - 1)
        return &self.slots[slot]
