"""ARFF's tokens, and the loop that turns rows of them into cells."""

cimport cython
from libc.math cimport NAN, isfinite
from libc.stdint cimport int32_t

from wekalike.formats._buffers cimport extend, extend_doubles
from wekalike.formats._decimal cimport is_digit, scan_decimal
from wekalike.formats._scanner cimport Scanner, TextTable, is_line_end

import re

from wekalike.formats.messages import excerpt, not_a_label, not_a_number
from wekalike.formats.numbers import arff_number


cpdef enum Token:
    WORD
    QUOTED
    OPEN
    CLOSE
    LINE_END
    FILE_END


cdef enum Role:
    PART_OF_WORD
    SEPARATOR
    OTHER_WORD_END


cdef enum Storage:
    NUMBER
    LABEL
    STRING
    CONVERTED


cdef unsigned char ROLES[256]
ROLES = [
    OTHER_WORD_END if code in b"\n\r%{}" else SEPARATOR if code <= 32 or code in b"," else 0
    for code in range(256)
]


cdef inline const char* skip_separators(const char* at) noexcept nogil:
    while ROLES[<unsigned char>at[0]] == SEPARATOR:
        at += 1
    return at


cdef inline bint ends_word(char character) noexcept nogil:
    return ROLES[<unsigned char>character] != PART_OF_WORD


@cython.final
cdef class Tokens(Scanner):
    """The tokens of the header and of the rows. A line end is a token until it is passed."""

    def next(self):
        """The next token's kind and text."""
        cdef Token token = self.advance()
        return token, self.decoded()

    def peek_line(self):
        """What is left of the line, up to any `%`, without moving on."""
        cdef const char* start = skip_separators(self.at)
        cdef const char* end = start
        while not is_line_end(end[0]) and end[0] != c'%':
            end += 1
        return start[:end - start]

    def skip(self, Py_ssize_t size):
        """Pass over the first bytes of what `peek_line` returns."""
        self.at = skip_separators(self.at) + min(size, len(self.peek_line()))

    def next_line(self):
        """Pass over what is left of the line, whatever it holds."""
        while not is_line_end(self.at[0]):
            self.at += 1
        self.pass_line_end()

    cdef inline Token advance(self) except *:
        cdef const char* at = skip_separators(self.at)
        cdef char first = at[0]
        self.text = self.at = at
        if first == c"'" or first == c'"':
            self.read_quoted()
            return QUOTED
        if not ends_word(first):
            while not ends_word(at[0]):
                at += 1
            self.size = at - self.text
            self.at = at
            return WORD
        if first == c'{' or first == c'}':
            self.size = 1
            self.at += 1
            return OPEN if first == c'{' else CLOSE
        while not is_line_end(self.at[0]):
            self.at += 1
        self.size = 0
        return FILE_END if self.exhausted else LINE_END


@cython.final
cdef class Rows:
    """Reads all rows into flat buffers: dense rows into one, sparse rows into three others.

    `converters` maps the columns of dates and relations to a function from text to cell.
    """

    cdef readonly bytearray dense_cells, sparse_columns, sparse_values, sparse_lengths
    cdef readonly bytearray weights, is_sparse
    cdef readonly list tables  # By column: the TextTable of labels or strings, or None.
    cdef Tokens tokens
    cdef tuple names
    cdef dict converters
    cdef bytes storage
    cdef list pooled_columns
    cdef Py_ssize_t width

    def __init__(self, Tokens tokens, header, dict converters):
        self.tokens = tokens
        self.names = header.names
        self.width = len(self.names)
        self.converters = converters
        self.tables = []
        self.pooled_columns = []
        storage = bytearray()
        for column, attribute in enumerate(header.attributes):
            if attribute.is_pooled:
                self.pooled_columns.append(column)
            if column in converters or attribute.is_numeric:
                storage.append(CONVERTED if column in converters else NUMBER)
                self.tables.append(None)
            else:
                storage.append(LABEL if attribute.is_nominal else STRING)
                self.tables.append(TextTable(attribute.labels))
        self.storage = bytes(storage)
        self.dense_cells = bytearray()
        self.sparse_columns = bytearray()
        self.sparse_values = bytearray()
        self.sparse_lengths = bytearray()
        self.weights = bytearray()
        self.is_sparse = bytearray()

    def read(self):
        cdef Tokens tokens = self.tokens
        cdef char first
        while not tokens.exhausted:
            tokens.at = skip_separators(tokens.at)
            first = tokens.at[0]
            if first == c'%' or is_line_end(first):
                tokens.advance()
            else:
                if first == c'{':
                    self.read_sparse_row()
                else:
                    self.read_dense_row()
                extend(self.is_sparse, 1)[0] = first == c'{'
                self.read_weight(extend_doubles(self.weights, 1))
            tokens.pass_line_end()

    cdef int read_dense_row(self) except -1:
        cdef double* cells = extend_doubles(self.dense_cells, self.width)
        cdef const char* storage = self.storage
        cdef const char* at = self.tokens.at
        cdef const char* start
        cdef Py_ssize_t column
        for column in range(self.width):
            start = skip_separators(at)
            if storage[column] == NUMBER:
                at = scan_decimal(start, cells + column)
                if at != start and ends_word(at[0]):
                    continue
            self.tokens.at = start
            self.read_value(column, cells + column)
            at = self.tokens.at
        self.tokens.at = at
        return 0

    cdef int read_sparse_row(self) except -1:
        cdef Py_ssize_t first = len(self.sparse_values) // sizeof(double)
        cdef Py_ssize_t column, previous = -1
        cdef bint is_rising = True
        cdef double value = 0
        cdef Token token
        self.tokens.advance()
        while (token := self.tokens.advance()) != CLOSE:
            column = self.sparse_index(token)
            is_rising &= column > previous
            previous = column
            (<int32_t*>extend(self.sparse_columns, sizeof(int32_t)))[0] = column
            self.read_value(column, &value)
            extend_doubles(self.sparse_values, 1)[0] = value if value else 0  # Never -0.
        if self.pooled_columns or not is_rising:
            self.complete_sparse_row(first)
        (<Py_ssize_t*>extend(self.sparse_lengths, sizeof(Py_ssize_t)))[0] = (
            len(self.sparse_values) // sizeof(double) - first
        )
        return 0

    cdef Py_ssize_t sparse_index(self, Token token) except -1:
        cdef Tokens tokens = self.tokens
        cdef Py_ssize_t column = 0
        cdef Py_ssize_t position = tokens.size > 1 and tokens.text[0] == c'+'
        if token == LINE_END or token == FILE_END:
            raise tokens.error("The sparse row has no closing }.")
        while position < tokens.size and is_digit(tokens.text[position]) and column < self.width:
            column = 10 * column + tokens.text[position] - c'0'
            position += 1
        if position == 0 or position < tokens.size or column >= self.width:
            raise tokens.error(
                f"{tokens.shown()} is not the index of an attribute. "
                f"In a sparse row they run from 0 to {self.width - 1}."
            )
        return column

    cdef int complete_sparse_row(self, Py_ssize_t first) except -1:
        """Put the entries from `first` on in order, and list the texts left out as empty."""
        cdef Py_ssize_t count = len(self.sparse_values) // sizeof(double) - first
        cdef int32_t* columns = <int32_t*>extend(self.sparse_columns, 0) - count
        cdef double* values = extend_doubles(self.sparse_values, 0) - count
        cdef Py_ssize_t entry
        cdef dict cells = {}
        for entry in range(count):
            if columns[entry] in cells:
                raise self.tokens.error(
                    f"The sparse row lists index {columns[entry]}, "
                    f"attribute {excerpt(self.names[columns[entry]])}, twice."
                )
            cells[columns[entry]] = values[entry]
        self.tokens.size = 0
        for column in self.pooled_columns:
            if column not in cells:
                cells[column] = self.cell_of_text(column)
        added = len(cells) - count
        columns = <int32_t*>extend(self.sparse_columns, added * sizeof(int32_t)) - count
        values = extend_doubles(self.sparse_values, added) - count
        for entry, column in enumerate(sorted(cells)):
            columns[entry] = column
            values[entry] = cells[column]
        return 0

    cdef inline int read_value(self, Py_ssize_t column, double* cell) except -1:
        cdef Token token = self.tokens.advance()
        if token == WORD and self.tokens.size == 1 and self.tokens.text[0] == c'?':
            cell[0] = NAN
        elif token == WORD or token == QUOTED:
            cell[0] = self.cell_of_text(column)
        else:
            found = "the end of the line" if self.tokens.size == 0 else self.tokens.shown()
            raise self.row_error(
                f"Expected a value for attribute {excerpt(self.names[column])}, not {found}."
            )
        return 0

    cdef inline double cell_of_text(self, Py_ssize_t column) except? -1:
        cdef char storage = (<const char*>self.storage)[column]
        cdef Py_ssize_t index
        if storage == NUMBER:
            return self.number(column)
        if storage == CONVERTED:
            return self.converters[column](self.tokens.decoded())
        index = (<TextTable>self.tables[column]).find(self.tokens.text, self.tokens.size)
        return index if index >= 0 else self.new_text(column)

    cdef double number(self, Py_ssize_t column) except? -1:
        cdef Tokens tokens = self.tokens
        cdef double value = 0
        if tokens.size and scan_decimal(tokens.text, &value) == tokens.text + tokens.size:
            return value
        number = arff_number(tokens.decoded())
        if number is None:
            message = not_a_number(tokens.decoded(), self.names[column])
            raise self.row_error(f"{message} Write ? for a missing value.")
        return number

    cdef Py_ssize_t new_text(self, Py_ssize_t column) except -1:
        cdef TextTable table = self.tables[column]
        text = self.tokens.decoded()
        if self.storage[column] == LABEL:
            raise self.row_error(not_a_label(text, self.names[column], table.texts))
        return table.add(text)

    cdef int read_weight(self, double* weight) except -1:
        """Read what follows the values, up to the line end."""
        cdef Tokens tokens = self.tokens
        cdef Token token = tokens.advance()
        weight[0] = 1
        if token == OPEN:
            weight[0] = read_braced_weight(tokens)
            token = tokens.advance()
        if token != LINE_END:
            raise tokens.error(
                f"The row goes on with {tokens.shown()} after its last attribute, "
                f"{excerpt(self.names[self.width - 1])}. Put each row on a line of its own, "
                "write decimals with a point, and quote text that holds a space or a comma."
            )
        return 0

    cdef row_error(self, str message):
        if re.search(rb"(^|,)[ \t]*(,|$)", self.tokens.line_text()):
            message += " An empty field is no value in ARFF: a missing one is written ?."
        return self.tokens.error(message)


cpdef double read_braced_weight(Tokens tokens) except? -1:
    """Read the `NUMBER}` that follows a `{`."""
    cdef double weight = NAN
    tokens.advance()
    text = tokens.decoded()
    if scan_decimal(tokens.text, &weight) != tokens.text + tokens.size:
        number = arff_number(text)
        weight = NAN if number is None else number
    if not text or not isfinite(weight) or tokens.advance() != CLOSE:
        raise tokens.error(
            f"Expected a weight, such as {{2}}, in the braces that open with {excerpt(text)}."
        )
    if weight < 0:
        raise tokens.error(f"The weight {text} is negative. Weights must be 0 or more.")
    return weight
