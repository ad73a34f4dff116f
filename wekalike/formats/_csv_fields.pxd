cimport cython

from wekalike.formats._scanner cimport Scanner, is_line_end


cdef enum Role:
    PLAIN
    BLANK
    QUOTE
    APOSTROPHE
    FIELD_END


cdef enum Quoting:
    STANDARD  # As RFC 4180 has it, with or without quotes.
    WEKAS  # Single quotes that WEKA would have written.
    NEEDLESS  # Single quotes that it would not, which may be apostrophes.


@cython.final
cdef class Fields(Scanner):
    cdef unsigned char roles[256]
    cdef unsigned char marks[256]
    cdef char separator
    cdef bytes missing
    cdef Quoting quoting  # Of the last field.
    cdef Py_ssize_t fields_left  # How many the row should still have, with the next.
    cdef Py_ssize_t wekas_line  # The last line that was found to need its single quotes.

    cdef int read_enclosed_field(self) except -1
    cdef int read_pieces(self, char quote, const char* end) except -1
    cdef bint read_single_quoted_field(self) except -1
    cdef bint is_special(self, const char* text, Py_ssize_t size) noexcept
    cdef Py_ssize_t standard_fields_left(self) noexcept

    cdef inline Role role_at(self, const char* at) noexcept:
        return <Role>self.roles[<unsigned char>at[0]]

    cdef inline const char* skip_blanks(self, const char* at) noexcept:
        while self.role_at(at) == BLANK:
            at += 1
        return at

    cdef inline bint pass_separator(self) noexcept:
        if is_line_end(self.at[0]):
            return False
        self.at += 1
        return True

    cdef inline int read_field(self) except -1:
        """Leave `at` on the separator or line end that follows."""
        cdef const char* end = self.skip_blanks(self.at)
        self.text = self.at = end
        self.quoting = STANDARD
        if self.role_at(end) == QUOTE:
            return self.read_enclosed_field()
        if self.role_at(end) == APOSTROPHE and self.read_single_quoted_field():
            return 0
        while self.role_at(end) != FIELD_END:
            end += 1
        self.at = end
        while end > self.text and self.role_at(end - 1) == BLANK:
            end -= 1
        self.size = end - self.text
        return 0

    cdef inline bint is_missing(self, const char* text, Py_ssize_t size) noexcept:
        cdef const char* marker = self.missing
        cdef Py_ssize_t index
        if size != len(self.missing):
            return False
        for index in range(size):
            if text[index] != marker[index]:
                return False
        return True
