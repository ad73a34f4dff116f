"""Turns rows of CSV fields into cells."""

cimport cython
from libc.math cimport NAN, fabs
from libc.string cimport memchr, memcpy

from wekalike.formats._buffers cimport PyByteArray_Resize, extend_doubles
from wekalike.formats._csv_fields cimport FIELD_END, NEEDLESS, STANDARD, Fields
from wekalike.formats._decimal cimport is_digit, scan_decimal
from wekalike.formats._scanner cimport TextTable, is_line_end

from wekalike.formats.messages import excerpt
from wekalike.formats.numbers import NUMBER_WORDS, loses_digits


cpdef enum Shape:
    # How a number is written. The doubtful ones, 1.234 and 1,234, could also be thousands.
    POINT = 1
    COMMA = 2
    DOUBTFUL_POINT = 4
    DOUBTFUL_COMMA = 8
    GROUPED_WITH_POINT = 16
    GROUPED_WITH_COMMA = 32


cdef enum:
    LONGEST_COMMA_NUMBER = 63


cdef double EXACT_WHOLE_NUMBERS = 2.0 ** 53


@cython.final
cdef class Column:
    """Cells are numbers until a field is none; from then on they are indices into `texts`."""

    cdef readonly bint is_text
    cdef readonly bint has_numbers, has_number_words  # Among the fields before the first text.
    cdef readonly bint has_needless_quotes, has_standard_texts
    cdef readonly bint has_long_number  # A whole one, with more digits than a cell holds.
    cdef readonly dict shapes  # The first (line, text) of each Shape of number.
    cdef readonly list lines  # Where each of `texts` first occurs.
    cdef int shapes_seen
    cdef bint keeps_needless_quotes
    cdef TextTable table

    def __init__(self, bint is_text, bint keeps_needless_quotes):
        self.is_text = is_text
        self.keeps_needless_quotes = keeps_needless_quotes
        self.shapes = {}
        self.lines = []
        self.table = TextTable()

    @property
    def texts(self):
        return self.table.texts

    cdef inline int note_number(
        self, const char* start, const char* end, char mark, double value, Py_ssize_t line
    ) except -1:
        cdef Shape shape
        self.has_numbers = True
        if fabs(value) >= EXACT_WHOLE_NUMBERS and not self.has_long_number:
            self.has_long_number = loses_digits(start[:end - start].decode("ascii"))
        if could_be_thousands(start, end, mark):
            shape = DOUBTFUL_POINT if mark == c'.' else DOUBTFUL_COMMA
        else:
            shape = POINT if mark == c'.' else COMMA
        if not self.shapes_seen & shape and memchr(start, mark, end - start):
            self.shapes_seen |= shape
            self.shapes[shape] = (line, start[:end - start].decode("ascii"))
        return 0


cdef inline bint could_be_thousands(const char* start, const char* end, char mark) noexcept nogil:
    start += not is_digit(start[0]) and start[0] != mark
    return (
        5 <= end - start <= 7
        and (end - 4)[0] == mark
        and start[0] != c'0'
        and is_digit((end - 3)[0])
        and is_digit((end - 2)[0])
    )


@cython.final
cdef class Rows:
    """Reads all rows. A row may end with up to `spare` empty fields that have no column."""

    cdef readonly bytearray cells
    cdef readonly list columns
    cdef readonly Py_ssize_t last_line  # Where the last row ends.
    cdef Fields fields
    cdef list names
    cdef Py_ssize_t width, spare
    cdef TextTable number_words

    def __init__(self, Fields fields, list names, list columns, Py_ssize_t spare):
        self.fields = fields
        self.names = names
        self.width = len(names)
        self.spare = spare
        self.number_words = TextTable(NUMBER_WORDS)
        self.columns = columns
        self.cells = bytearray()

    def read(self, bint keep_empty_rows=False):
        """A blank line is never a row, except as an empty row among those of a single column."""
        cdef Fields fields = self.fields
        cdef Py_ssize_t row_bytes = self.width * sizeof(double)
        cdef Py_ssize_t kept_bytes = 0
        cdef Py_ssize_t column
        cdef double* cells
        cdef bint is_blank
        while not fields.exhausted:
            is_blank = is_line_end(fields.skip_blanks(fields.at)[0])
            cells = extend_doubles(self.cells, self.width)
            if self.read_row(cells):
                self.last_line = fields.line
                kept_bytes = len(self.cells)
            elif keep_empty_rows and (self.width == 1 or not is_blank):
                for column in range(self.width):
                    cells[column] = NAN
                if not is_blank:
                    kept_bytes = len(self.cells)
            else:
                PyByteArray_Resize(self.cells, len(self.cells) - row_bytes)
            fields.pass_line_end()
        PyByteArray_Resize(self.cells, kept_bytes)

    cdef bint read_row(self, double* cells) except -1:
        """False if every field is empty."""
        cdef Fields fields = self.fields
        cdef Py_ssize_t count = 0
        cdef bint is_filled = False
        while True:
            fields.fields_left = self.width - count
            if count < self.width:
                is_filled |= self.read_cell(<Column>self.columns[count], cells + count)
            else:
                fields.read_field()
                if fields.size:
                    raise self.long_row_error(fields.shown())
            count += 1
            if not fields.pass_separator():
                break
        if is_filled and count < self.width:
            raise fields.error(
                f"The row has {count} of {self.width} fields, and none for column "
                f"{excerpt(self.names[count])}. A missing value is an empty field or ?."
            )
        if is_filled and count > self.width + self.spare:
            raise self.long_row_error("an empty field")
        return is_filled

    cdef inline bint read_cell(self, Column column, double* cell) except -1:
        """False if the field is empty."""
        cdef const char* start = self.fields.at
        cdef const char* end
        if not column.is_text:
            end = scan_decimal(start, cell)
            if end != start and self.fields.role_at(end) == FIELD_END:
                if not self.fields.is_missing(start, end - start):
                    self.fields.at = end
                    column.note_number(start, end, c'.', cell[0], self.fields.line)
                    return True
        self.fields.read_field()
        start = self.fields.text
        end = start + self.fields.size
        while start < end and (start[0] == c' ' or start[0] == c'\t'):
            start += 1
        if start == end or self.field_is_missing():
            cell[0] = NAN
        elif column.is_text or not self.read_number(column, start, end, cell):
            cell[0] = self.text_index(column)
        return self.fields.size != 0

    cdef inline bint field_is_missing(self) noexcept:
        """Single quotes make the marker text, as in ARFF. Spreadsheets put double ones anywhere."""
        cdef Fields fields = self.fields
        return fields.quoting == STANDARD and fields.is_missing(fields.text, fields.size)

    cdef bint read_number(
        self, Column column, const char* start, const char* end, double* cell
    ) except -1:
        """Read a number with a decimal point or comma, or a word such as NA or inf."""
        cdef char copy[LONGEST_COMMA_NUMBER + 1]
        cdef Py_ssize_t size = end - start
        cdef Py_ssize_t word
        cdef char* comma
        if scan_decimal(start, cell) == end:
            column.note_number(start, end, c'.', cell[0], self.fields.line)
            return True
        word = self.number_words.find(start, size)
        if word >= 0:
            cell[0] = NUMBER_WORDS[self.number_words.texts[word]]
            column.has_number_words = True
            return True
        if size > LONGEST_COMMA_NUMBER:
            return False
        memcpy(copy, start, size)
        copy[size] = 0
        comma = <char*>memchr(copy, c',', size)
        if comma == NULL or not is_digit(comma[1]):
            return False
        comma[0] = c'.'
        if scan_decimal(copy, cell) != &copy[size]:
            return False
        column.note_number(start, end, c',', cell[0], self.fields.line)
        return True

    cdef inline Py_ssize_t text_index(self, Column column) except -1:
        cdef Py_ssize_t index
        if self.fields.quoting == STANDARD:
            column.has_standard_texts = True
        elif self.fields.quoting == NEEDLESS and column.keeps_needless_quotes:
            self.fields.text -= 1
            self.fields.size += 2
        elif self.fields.quoting == NEEDLESS:
            column.has_needless_quotes = True
        index = column.table.find(self.fields.text, self.fields.size)
        if index >= 0:
            return index
        column.is_text = True
        column.lines.append(self.fields.line)
        return column.table.add(self.fields.decoded())

    cdef long_row_error(self, str extra):
        return self.fields.error(
            f"The row goes on with {extra} after its last column, "
            f"{excerpt(self.names[self.width - 1])}. Quote any field that holds the separator, "
            f"{chr(self.fields.separator)!r}. If titles stand above the names of the columns, "
            "give the line of the names with --header-line."
        )
