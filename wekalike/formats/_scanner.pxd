from libc.stdint cimport uint64_t


cdef inline bint is_line_end(char character) noexcept nogil:
    return character == c'\n' or character == c'\r'


cdef class Scanner:
    cdef readonly str name
    cdef readonly Py_ssize_t line  # The physical line that `at` is on, from 1.
    cdef object blocks
    cdef bytes block  # Whole lines, so a scan that stops at line ends needs no other bound.
    cdef const char* at
    cdef const char* line_start
    cdef const char* block_end
    cdef bint exhausted
    cdef const char* text  # The last token or field. It is valid until the scanner moves on.
    cdef Py_ssize_t size
    cdef bytearray unquoted

    cdef int load_block(self) except -1
    cdef int pass_line_end(self) except -1
    cdef int read_quoted(self) except -1
    cdef int keep(self, const char* start, Py_ssize_t size) except -1
    cdef int read_escape(self) except -1
    cdef str decoded(self)
    cdef str shown(self)
    cdef bytes line_text(self)


cdef struct Slot:
    uint64_t code
    Py_ssize_t number  # From 1; 0 marks a free slot.
    const char* text
    Py_ssize_t size


cdef class TextTable:
    cdef readonly list texts
    cdef Slot* slots
    cdef size_t mask

    cdef Py_ssize_t find(self, const char* text, Py_ssize_t size) noexcept
    cdef Py_ssize_t add(self, str text) except -1
    cdef int resize(self, size_t capacity) except -1
    cdef void place(self, Slot slot) noexcept
