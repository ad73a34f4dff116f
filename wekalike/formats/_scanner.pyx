"""What the ARFF and CSV readers share: lines, quoted text, and the numbering of texts."""

from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, strncmp

from wekalike.formats._buffers cimport PyByteArray_Resize, extend

from wekalike.errors import DataError, LimitError
from wekalike.formats.messages import excerpt, located, not_utf8
from wekalike import limits

cdef dict CONTROL_ESCAPES = dict(zip(b"ntrabfv", b"\n\t\r\a\b\f\v"))


cdef class Scanner:
    """A position in a text that arrives as blocks of whole lines of UTF-8."""

    def __init__(self, blocks, str name):
        self.name = name
        self.line = 1
        self.blocks = iter(blocks)
        self.unquoted = bytearray()
        self.load_block()

    def error(self, str message, line=None):
        return DataError(located(self.name, line or self.line, message))

    cdef int load_block(self) except -1:
        PyErr_CheckSignals()
        try:
            block = next(self.blocks, None)
        except (DataError, LimitError) as error:
            raise type(error)(located(self.name, self.line, str(error))) from None
        self.exhausted = block is None
        self.block = block or b"\n"
        self.at = self.line_start = self.text = self.block
        self.block_end = self.at + len(self.block)
        self.size = 0
        return 0

    cdef int pass_line_end(self) except -1:
        """Step over the line end that `at` is on."""
        self.at += 2 if self.at[0] == c'\r' and self.at[1] == c'\n' else 1
        self.line_start = self.at
        self.line += not self.exhausted
        if self.at == self.block_end:
            self.load_block()
        return 0

    cdef int read_quoted(self) except -1:
        """Read the text that the quote at `at` opens, with its escapes and doubled quotes."""
        cdef char quote = self.at[0]
        cdef const char* start = self.at + 1
        cdef const char* end = end_of_plain_run(start, quote)
        if end[0] == quote and end[1] != quote:
            self.text = start
            self.size = end - start
            self.at = end + 1
            return 0

        cdef Py_ssize_t first_line = self.line
        opening = self.at[:end - self.at].decode("utf-8", "replace")
        PyByteArray_Resize(self.unquoted, 0)
        self.at = start
        while True:
            end = end_of_plain_run(self.at, quote)
            self.keep(self.at, end - self.at)
            self.at = end
            if end[0] == quote:
                if end[1] != quote:
                    break
                self.keep(end, 1)
                self.at += 2
            elif end[0] == c'\\':
                self.read_escape()
            else:
                raise self.error(
                    f"The quote that opens {excerpt(opening)} is never closed. Close it, and "
                    "double any backslash that stands just before the closing quote.",
                    first_line,
                )
        self.at += 1
        self.text = PyByteArray_AS_STRING(self.unquoted)
        self.size = len(self.unquoted)
        return 0

    cdef int keep(self, const char* start, Py_ssize_t size) except -1:
        memcpy(extend(self.unquoted, size), start, size)
        if is_line_end(start[0]) and len(self.unquoted) > limits.MAX_LINE_BYTES:
            message = f"A quoted text is longer than {limits.MAX_LINE_BYTES:,} bytes."
            raise LimitError(located(self.name, self.line, f"{message} Is a quote left open?"))
        return 0

    cdef int read_escape(self) except -1:
        """Keep the character that the backslash at `at` stands for."""
        cdef const char* start = self.at + 1
        cdef unsigned char letter = start[0]
        cdef int code = 0
        self.at = start
        if is_line_end(letter):
            self.keep(b"\n", 1)
            self.pass_line_end()
        elif c'0' <= letter <= c'7':
            while c'0' <= self.at[0] <= c'7' and self.at - start < (3 if letter <= c'3' else 2):
                code = 8 * code + self.at[0] - c'0'
                self.at += 1
            self.unquoted += chr(code).encode()
        elif strncmp(start, b"u001E", 5) == 0:  # The one such escape that WEKA writes.
            self.unquoted.append(0x1E)
            self.at += 5
        else:
            self.unquoted.append(CONTROL_ESCAPES.get(letter, letter))
            self.at += 1
        return 0

    cdef str decoded(self):
        try:
            return self.text[:self.size].decode("utf-8")
        except UnicodeDecodeError:
            raise self.error(not_utf8(self.text[:self.size])) from None

    cdef str shown(self):
        return excerpt(self.decoded())

    cdef bytes line_text(self):
        cdef const char* end = self.at
        while not is_line_end(end[0]):
            end += 1
        return self.line_start[:end - self.line_start]


cdef inline const char* end_of_plain_run(const char* at, char quote) noexcept nogil:
    while at[0] != quote and at[0] != c'\\' and not is_line_end(at[0]):
        at += 1
    return at


cdef class TextTable:
    """Numbers texts in order of arrival, and finds them by their bytes without making an object."""

    def __init__(self, texts=()):
        self.texts = []
        self.resize(8)
        for text in texts:
            self.add(text)

    def __dealloc__(self):
        PyMem_Free(self.slots)

    cdef Py_ssize_t find(self, const char* text, Py_ssize_t size) noexcept:
        """The number of the text, or -1."""
        cdef uint64_t code = hash_of(text, size)
        cdef size_t position = code & self.mask
        cdef Slot* slot = self.slots + position
        while slot.number:
            if slot.code == code and slot.size == size and same_bytes(slot.text, text, size):
                break
            position = (position + 1) & self.mask
            slot = self.slots + position
        return slot.number - 1

    cdef Py_ssize_t add(self, str text) except -1:
        cdef Slot slot
        slot.text = PyUnicode_AsUTF8AndSize(text, &slot.size)  # Lives as long as the str.
        slot.code = hash_of(slot.text, slot.size)
        self.texts.append(text)
        slot.number = len(self.texts)
        if 2 * <size_t>slot.number > self.mask:
            self.resize(2 * (self.mask + 1))
        self.place(slot)
        return slot.number - 1

    cdef int resize(self, size_t capacity) except -1:
        cdef Slot* old_slots = self.slots
        cdef size_t old_capacity = self.mask + 1 if old_slots else 0
        cdef size_t position
        cdef Slot* slots = <Slot*>PyMem_Calloc(capacity, sizeof(Slot))
        if slots == NULL:
            raise MemoryError
        self.slots = slots
        self.mask = capacity - 1
        for position in range(old_capacity):
            if old_slots[position].number:
                self.place(old_slots[position])
        PyMem_Free(old_slots)
        return 0

    cdef void place(self, Slot slot) noexcept:
        cdef size_t position = slot.code & self.mask
        while self.slots[position].number:
            position = (position + 1) & self.mask
        self.slots[position] = slot


cdef inline uint64_t hash_of(const char* text, Py_ssize_t size) noexcept nogil:
    """FNV-1a, with the well-mixed high half folded into the bits that choose a slot."""
    cdef uint64_t code = 0xCBF29CE484222325ULL
    cdef Py_ssize_t index
    for index in range(size):
        code = (code ^ <unsigned char>text[index]) * 0x100000001B3ULL
    return code ^ (code >> 32)


cdef inline bint same_bytes(const char* ours, const char* theirs, Py_ssize_t size) noexcept nogil:
    # Labels are short, so this beats a call to memcmp.
    cdef Py_ssize_t index
    for index in range(size):
        if ours[index] != theirs[index]:
            return False
    return True
