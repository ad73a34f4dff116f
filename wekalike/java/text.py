"""Text as WEKA quotes, pads and hashes it. Java counts UTF-16 units, not characters."""

import re

from wekalike.java._arithmetic import hash_units

_ESCAPES = {
    "\\": "\\\\",
    "'": "\\'",
    '"': '\\"',
    "%": "\\%",
    "\t": "\\t",
    "\n": "\\n",
    "\r": "\\r",
    "\x1e": "\\u001E",
}
_ESCAPE_TABLE = str.maketrans(_ESCAPES)
_UNESCAPES = {escaped: plain for plain, escaped in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(map(re.escape, _UNESCAPES)))
_NEEDS_QUOTES = re.compile(r"""[\x00-\x20\\'"%,{}]""")  # Control characters separate values too.


def escape(text: str) -> str:
    """WEKA's backslash escapes for quotes, line ends and the like."""
    return text.translate(_ESCAPE_TABLE)


def unescape(text: str) -> str:
    """Reverse `escape`; other backslashes stay."""
    return _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], text)


def quote(text: str) -> str:
    """Escape the text and put it in single quotes, if ARFF needs that."""
    if text in ("", "?") or _NEEDS_QUOTES.search(text):
        return f"'{escape(text)}'"
    return text


def utf16(text: str) -> bytes:
    """The text's UTF-16 units. As a sort key this gives Java's order of strings."""
    return text.encode("utf-16-be", "surrogatepass")


def java_length(text: str) -> int:
    """The number of UTF-16 code units."""
    return len(text) if text.isascii() else len(utf16(text)) // 2


def java_hash(text: str) -> int:
    """Java's String.hashCode."""
    marked = memoryview(text.encode("utf-16", "surrogatepass")).cast("H")
    return hash_units(marked[1:])  # The byte order mark is no part of the text.


def align_left(text: str, width: int) -> str:
    """Pad a text with spaces on the right, counting its length as Java does."""
    return text + " " * (width - java_length(text))


def align_right(text: str, width: int) -> str:
    """Pad a text with spaces on the left, counting its length as Java does."""
    return " " * (width - java_length(text)) + text


def cut(text: str, width: int) -> str:
    """The first `width` UTF-16 units of a text, as when WEKA cuts it to fit a column."""
    return utf16(text)[: 2 * width].decode("utf-16-be", "ignore")
