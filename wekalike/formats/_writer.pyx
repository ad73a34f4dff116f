"""The loop that turns rows of cells into lines of text."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.conversion cimport PyOS_double_to_string
from cpython.mem cimport PyMem_Free
from libc.math cimport fabs, fma, frexp, isnan, signbit
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy, strlen

from wekalike.formats._buffers cimport PyByteArray_Resize
from wekalike.formats._decimal cimport LARGEST_EXACT_POWER, POWERS_OF_TEN
from wekalike.formats._shortest cimport Scaled, scaled_exactly, shortest_units

from array import array

from wekalike.data import text as cell_texts
from wekalike.java.numbers import num

cdef double SAFE_UNITS = 1e15  # No two decimals of up to 15 digits are the same double.
cdef double EXACT_INTEGERS = 2.0**53
cdef double LEAST_POSITIONAL = cell_texts.LEAST_POSITIONAL


cdef enum:
    NUMBER_BYTES = 32  # A sign, a point and 28 digits fit.
    USUAL_PLACES = 6
    EXACT = -1


cdef inline int64_t nearest_units(double magnitude, int places) noexcept nogil:
    """The exact product with 10^places, rounded half up."""
    cdef double scaled = magnitude * POWERS_OF_TEN[places]
    cdef int64_t units = <int64_t>scaled
    cdef double fraction = scaled - units
    if fraction == 0.5:  # The product may have been rounded to this tie; fma tells from where.
        return units + (fma(magnitude, POWERS_OF_TEN[places], -scaled) >= 0)
    return units + (fraction > 0.5)


cdef inline char* write_units(char* end, uint64_t units, int places) noexcept nogil:
    """Write units / 10^places without trailing zeros, backwards from `end`; return the start."""
    cdef unsigned int pair
    while places and units % 10 == 0:
        units //= 10
        places -= 1
    if places:
        for _ in range(places >> 1):
            pair = units % 100
            units //= 100
            end -= 2
            end[0] = c'0' + pair // 10
            end[1] = c'0' + pair % 10
        if places & 1:
            end -= 1
            end[0] = c'0' + units % 10
            units //= 10
        end -= 1
        end[0] = c'.'
    while True:
        end -= 1
        end[0] = c'0' + units % 10
        units //= 10
        if units == 0:
            return end


cdef inline bint is_small_power_of_two(double magnitude) noexcept nogil:
    """Its digits are too many to be exact, and the gap below it is half the gap above."""
    cdef int exponent
    return magnitude < 1e-6 and frexp(magnitude, &exponent) == 0.5


cdef inline char* write_fraction(char* end, double magnitude, Py_ssize_t decimals) noexcept nogil:
    cdef int places = USUAL_PLACES if decimals == EXACT else min(decimals, LARGEST_EXACT_POWER)
    cdef int64_t units
    cdef Scaled scaled
    while magnitude * POWERS_OF_TEN[places] >= SAFE_UNITS:
        places -= 1
    units = nearest_units(magnitude, places)
    if places == decimals:
        if units == 0 and magnitude * POWERS_OF_TEN[places] > 0.49:
            return NULL
    elif units / POWERS_OF_TEN[places] != magnitude:
        if magnitude < LEAST_POSITIONAL or is_small_power_of_two(magnitude):
            return NULL
        units = shortest_units(magnitude, &places)
        if decimals != EXACT and places > decimals:
            places = decimals
            scaled = scaled_exactly(magnitude, places)
            units = scaled.units + (2 * scaled.rest >= scaled.parts)
    return write_units(end, units, places)


cdef inline char* write_number(char* end, double value, Py_ssize_t decimals) noexcept nogil:
    """What `number_text` writes, backwards from `end`, or NULL in the cases left to that."""
    cdef double magnitude = fabs(value)
    if magnitude < EXACT_INTEGERS and magnitude == <int64_t>magnitude:
        end = write_units(end, <int64_t>magnitude, 0)
    elif magnitude < SAFE_UNITS:
        end = write_fraction(end, magnitude, decimals)
    else:
        return NULL
    if end != NULL and signbit(value):
        end -= 1
        end[0] = c'-'
    return end


@cython.final
cdef class LineWriter:
    """`columns` has, for each: None for numbers, its labels as bytes, or a function to bytes.

    `decimals` is one number for all, or one for each column and then for the weights. None asks
    for the digits that read back as the same double.
    """

    cdef list columns
    cdef const int[::1] decimals
    cdef bytes separator, missing
    cdef bytearray buffer
    cdef Py_ssize_t used

    def __init__(self, list columns, decimals, bytes separator, bytes missing):
        if not isinstance(decimals, list):
            decimals = [decimals] * (len(columns) + 1)
        if len(decimals) != len(columns) + 1:
            raise ValueError("Each column needs its decimals, and so do the weights.")
        if any([each is not None and each < 0 for each in decimals]):
            raise ValueError("The number of decimals cannot be negative.")
        self.columns = columns
        self.decimals = array("i", [EXACT if each is None else each for each in decimals])
        self.separator = separator
        self.missing = missing
        self.buffer = bytearray()

    def dense_lines(self, const double[:, ::1] cells, const double[::1] weights):
        cdef Py_ssize_t row, column
        for row in range(cells.shape[0]):
            for column in range(cells.shape[1]):
                if column:
                    self.put_bytes(self.separator)
                self.put_cell(column, cells[row, column])
            self.end_line(weights[row])
        return self.take()

    def sparse_lines(self, cells, const double[::1] weights, const unsigned char[::1] is_pooled):
        """Zeros are left out, except that a pooled cell must be listed to be written."""
        cdef const Py_ssize_t[::1] starts = cells.starts
        cdef const int32_t[::1] columns = cells.columns
        cdef const double[::1] values = cells.values
        cdef Py_ssize_t row, entry, line_start
        for row in range(weights.shape[0]):
            self.put(b"{", 1)
            line_start = self.used
            for entry in range(starts[row], starts[row + 1]):
                if values[entry] != 0 or is_pooled[columns[entry]]:
                    if self.used > line_start:
                        self.put(b",", 1)
                    self.put_number(columns[entry], 0)
                    self.put(b" ", 1)
                    self.put_cell(columns[entry], values[entry])
            self.put(b"}", 1)
            self.end_line(weights[row])
        return self.take()

    cdef inline int put_cell(self, Py_ssize_t column, double value) except -1:
        if isnan(value):
            return self.put_bytes(self.missing)
        if self.columns[column] is None:
            return self.put_number(value, self.decimals[column])
        texts = self.columns[column]
        if type(texts) is tuple:
            return self.put_bytes((<tuple>texts)[<Py_ssize_t>value])
        return self.put_bytes(texts(value))

    cdef inline int put_number(self, double value, Py_ssize_t decimals) except -1:
        cdef char digits[NUMBER_BYTES]
        cdef char* end = &digits[0] + NUMBER_BYTES
        cdef char* start = write_number(end, value, decimals)
        if start != NULL:
            return self.put(start, end - start)
        if decimals != EXACT:
            return self.put_bytes(num(value, decimals).encode())
        if fabs(value) >= LEAST_POSITIONAL:
            return self.put_bytes(cell_texts.number_text(value, None).encode())
        start = PyOS_double_to_string(value, c'r', 0, 0, NULL)
        try:
            return self.put(start, strlen(start))
        finally:
            PyMem_Free(start)

    cdef int end_line(self, double weight) except -1:
        if weight != 1:
            self.put(b",{", 2)
            self.put_number(weight, self.decimals[len(self.columns)])
            self.put(b"}", 1)
        return self.put(b"\n", 1)

    cdef inline int put_bytes(self, bytes text) except -1:
        return self.put(text, len(text))

    cdef inline int put(self, const char* text, Py_ssize_t size) except -1:
        if self.used + size > len(self.buffer):
            PyByteArray_Resize(self.buffer, 2 * (self.used + size))
        cdef char* target = PyByteArray_AS_STRING(self.buffer) + self.used
        if size == 1:
            target[0] = text[0]
        else:
            memcpy(target, text, size)
        self.used += size
        return 0

    cdef bytes take(self):
        cdef bytes lines = PyByteArray_AS_STRING(self.buffer)[:self.used]
        self.used = 0
        return lines
