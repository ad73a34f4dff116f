"""The loop that turns lines of `CLASS INDEX:VALUE ...` into sparse cells."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t

from wekalike.formats._buffers cimport extend, extend_doubles
from wekalike.formats._decimal cimport is_digit, scan_decimal
from wekalike.formats._scanner cimport Scanner, is_line_end

from wekalike.formats.numbers import arff_number


cdef inline bint ends_word(char character) noexcept nogil:
    return <unsigned char>character <= c' ' or character == c'#'


@cython.final
cdef class Rows(Scanner):
    """Each row's class is its last entry, and has the column -1. An index is its own column."""

    cdef readonly bytearray columns, values, lines

    def read(self):
        cdef double target
        self.columns = bytearray()
        self.values = bytearray()
        self.lines = bytearray()
        while not self.exhausted:
            if self.next_word():
                target = self.number(self.text)
                while self.next_word():
                    self.read_entry()
                self.add(-1, target)
                (<Py_ssize_t*>extend(self.lines, sizeof(Py_ssize_t)))[0] = self.line
            while not is_line_end(self.at[0]):
                self.at += 1
            self.pass_line_end()

    cdef bint next_word(self) noexcept:
        """False at the end of the line, or at a comment."""
        while <unsigned char>self.at[0] <= c' ' and not is_line_end(self.at[0]):
            self.at += 1
        self.text = self.at
        while not ends_word(self.at[0]):
            self.at += 1
        self.size = self.at - self.text
        return self.size > 0

    cdef int read_entry(self) except -1:
        cdef const char* at = self.text
        cdef int64_t index = 0
        while is_digit(at[0]) and index < INT32_MAX:
            index = 10 * index + at[0] - c'0'
            at += 1
        if at[0] != c':' or at == self.text or index >= INT32_MAX - 1:
            is_query = self.decoded().startswith("qid:")
            cure = " The file is for ranking: remove the query IDs to learn from its rows."
            raise self.error(f"Expected INDEX:VALUE, not {self.shown()}.{cure * is_query}")
        return self.add(index, self.number(at + 1))

    cdef double number(self, const char* start) except? -1:
        """The rest of the word from `start`."""
        cdef double value = 0
        if start < self.at and scan_decimal(start, &value) == self.at:
            return value
        number = arff_number(self.decoded()[start - self.text:])
        if number is None:
            raise self.error(f"Expected a number in {self.shown()}.")
        return number

    cdef int add(self, int32_t column, double value) except -1:
        (<int32_t*>extend(self.columns, sizeof(int32_t)))[0] = column
        extend_doubles(self.values, 1)[0] = value
        return 0
