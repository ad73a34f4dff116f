"""Splits CSV text into fields."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.string cimport memchr, strchr, strncmp

from wekalike.formats._buffers cimport PyByteArray_Resize
from wekalike.formats._scanner cimport Scanner, is_line_end

from wekalike.formats.messages import excerpt


cdef enum Mark:
    # What a character means between single quotes.
    NEEDS_QUOTES = 1
    SEPARATES = 2
    ENDS_RUN = 4


@cython.final
cdef class Fields(Scanner):
    """The fields of RFC 4180, without the blanks around them, and WEKA's single-quoted ones."""

    def __init__(self, blocks, str name, str separator, str quotes, str missing="?"):
        super().__init__(blocks, name)
        self.separator = ord(separator)
        self.missing = missing.encode()
        for role, characters in ((BLANK, " \t\x1a"), (QUOTE, quotes), (FIELD_END, "\n\r")):
            for code in characters.encode("ascii"):
                self.roles[code] = role
        if "'" in quotes:
            self.roles[ord("'")] = APOSTROPHE
        self.roles[<unsigned char>self.separator] = FIELD_END
        for mark, characters in (
            (NEEDS_QUOTES, ' \t,{}"%'), (SEPARATES, separator), (ENDS_RUN, "'\\\n\r")
        ):
            for code in characters.encode("ascii"):
                self.marks[code] = mark

    def record(self, Py_ssize_t width=0):
        """The line and fields of the next row that is not empty, or None at the end.

        Needless single quotes are text, unless every field is in single quotes.
        """
        while not self.exhausted:
            line = self.line
            texts, needless = [], []
            is_all_quoted = True
            while True:
                self.fields_left = width - len(texts)
                self.read_field()
                if self.quoting == NEEDLESS:
                    needless.append(len(texts))
                is_all_quoted &= self.quoting != STANDARD or not self.size
                texts.append(self.decoded())
                if not self.pass_separator():
                    break
            self.pass_line_end()
            for column in () if is_all_quoted else needless:
                texts[column] = f"'{texts[column]}'"
            if any(texts):
                return line, texts
        return None

    def skip_to(self, Py_ssize_t line):
        """Pass over the lines before this one, whatever they hold."""
        while self.line < line and not self.exhausted:
            while not is_line_end(self.at[0]):
                self.at += 1
            self.pass_line_end()

    cdef int read_enclosed_field(self) except -1:
        cdef Py_ssize_t first_line = self.line
        cdef char quote = self.at[0]
        cdef const char* end = quote_or_line_end(self.at + 1, quote)
        if end[0] == quote and end[1] != quote:
            self.text = self.at + 1
            self.size = end - self.text
            self.at = end + 1
        else:
            self.read_pieces(quote, end)
        self.at = self.skip_blanks(self.at)
        if self.role_at(self.at) != FIELD_END:
            raise self.error(
                f"The field goes on after the quote that closes {self.shown()}. Enclose the whole "
                "field in quotes, and double any within it: a backslash escapes nothing in CSV.",
                first_line,
            )
        return 0

    cdef int read_pieces(self, char quote, const char* end) except -1:
        """Read a field with doubled quotes or line ends in it, the first of which is at `end`."""
        cdef Py_ssize_t first_line = self.line
        cdef bytes opening = self.at[:end - self.at]
        PyByteArray_Resize(self.unquoted, 0)
        self.at += 1
        while True:
            self.keep(self.at, end - self.at)
            self.at = end
            if end[0] == quote and end[1] != quote:
                break
            if end[0] == quote:
                self.keep(end, 1)
                self.at += 2
            elif self.exhausted:
                shown = excerpt(opening.decode("utf-8", "replace"))
                raise self.error(f"The quote that opens {shown} is never closed.", first_line)
            else:
                self.keep(b"\n", 1)
                self.pass_line_end()
            end = quote_or_line_end(self.at, quote)
        self.at += 1
        self.text = PyByteArray_AS_STRING(self.unquoted)
        self.size = len(self.unquoted)
        return 0

    cdef bint read_single_quoted_field(self) except -1:
        """False if the apostrophe at `at` is text, since WEKA cannot have written the field."""
        cdef const char* start = self.at + 1
        cdef const char* end = start
        cdef int marks = 0
        while not self.marks[<unsigned char>end[0]] & ENDS_RUN:
            marks |= self.marks[<unsigned char>end[0]]
            end += 1
        cdef bint is_plain = end[0] == c"'" and end[1] != c"'"
        if not is_plain:
            if (end := closing_apostrophe(end)) == NULL:
                return False
            marks = NEEDS_QUOTES | (SEPARATES if memchr(start, self.separator, end - start) else 0)
        cdef const char* field_end = self.skip_blanks(end + 1)
        if self.role_at(field_end) != FIELD_END:
            return False
        if marks & SEPARATES and self.wekas_line != self.line:
            if self.standard_fields_left() <= self.fields_left:
                return False
            self.wekas_line = self.line
        cdef bint is_sure = marks or self.roles[ord('"')] != QUOTE  # Or they are the only quotes.
        self.quoting = WEKAS if is_sure or self.is_special(start, end - start) else NEEDLESS
        self.text = start
        self.size = end - start
        if not is_plain:
            self.read_quoted()
        self.at = field_end
        return True

    cdef bint is_special(self, const char* text, Py_ssize_t size) noexcept:
        """Whether the bare text would be missing, or would be run by a spreadsheet."""
        return not size or self.is_missing(text, size) or text[0] in b"=+-@?"

    cdef Py_ssize_t standard_fields_left(self) noexcept:
        """How many fields the line has from `at` on, if apostrophes are text."""
        cdef const char* at = self.at
        cdef Py_ssize_t count = 1
        while True:
            while self.role_at(at) != FIELD_END:
                at += 1
            if is_line_end(at[0]):
                break
            count += 1
            at = self.skip_blanks(at + 1)
            while self.role_at(at) == QUOTE:  # Again for each doubled quote.
                at = quote_or_line_end(at + 1, at[0])
                at += not is_line_end(at[0])
        return count


cdef inline const char* quote_or_line_end(const char* at, char quote) noexcept nogil:
    while at[0] != quote and not is_line_end(at[0]):
        at += 1
    return at


cdef const char* closing_apostrophe(const char* at) noexcept nogil:
    """NULL if the line has none, or if an escape that WEKA never writes comes first."""
    while not is_line_end(at[0]):
        if at[0] == c'\\':
            if not strchr(b"\\'\"%tnr", at[1]) and strncmp(at + 1, b"u001E", 5):
                return NULL
            at += 1
        elif at[0] == c"'":
            if at[1] != c"'":
                return at
            at += 1
        at += 1
    return NULL
