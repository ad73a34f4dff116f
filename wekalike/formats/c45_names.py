"""Reading the `.names` file of C4.5, whose entries declare the classes and the attributes."""

import re
from collections.abc import Iterable, Iterator

from wekalike.data import Attribute, Kind
from wekalike.errors import DataError
from wekalike.formats._csv_fields import Fields
from wekalike.formats.csv_columns import CsvColumn
from wekalike.formats.messages import excerpt, located

ESCAPE = r"\\([,:|.\\])"
"""A backslash takes the meaning from the characters that have one."""

# While entries are parted, an escaped character is a lone surrogate, which no decoded text holds.
_HIDDEN = 0xDC00
_SHOWN = {_HIDDEN + code: code for code in range(128)}
# Names and labels may hold a full stop, so one ends an entry only before the next name.
_STOP_BEFORE_NAME = re.compile(r"(?<=\.)[ \t]++(?=[^,:.]++:(?!\d))")
_NAME = re.compile(r"[^,:]*+:(?!\d)")
_DATE_PATTERNS = {"date": "yyyy/MM/dd", "time": "HH:mm:ss", "timestamp": "yyyy/MM/dd HH:mm:ss"}


def read_names(blocks: Iterable[bytes], file_name: str) -> tuple[list[CsvColumn], str]:
    """The columns, in which those to ignore are strings, and the name of the class."""
    entries = _entries(_lines(blocks, file_name))
    if not entries:
        raise DataError(f"{file_name} is empty. Its first line should list the classes.")
    columns: dict[str, CsvColumn] = {}
    try:
        for line, entry in entries[1:]:  # noqa: B007 (an error names the line)
            name, _, declaration = entry.partition(":")
            name = _shown(name)
            if not declaration.strip():
                raise DataError(f"Expected NAME: TYPE, not {excerpt(name)}.")
            if name in columns:
                raise DataError(f"A second attribute is named {excerpt(name)}.")
            columns[name] = _column(name, declaration.strip())
        line, classes = entries[0]
        named = columns.get(_shown(classes))
        if named and named.attribute.kind is not Kind.STRING:
            return list(columns.values()), named.attribute.name
        if "Class" in columns:
            raise DataError("These classes make a second attribute named Class.")
        last = _column("Class", classes) if classes == "continuous" else _labels("Class", classes)
    except DataError as error:
        raise DataError(located(file_name, line, str(error))) from None
    return [*columns.values(), last], "Class"


def _lines(blocks: Iterable[bytes], file_name: str) -> Iterator[tuple[int, str]]:
    fields = Fields(blocks, file_name, "\n", "")
    for line, (text,) in iter(fields.record, None):
        yield line, re.sub(ESCAPE, lambda escape: chr(_HIDDEN + ord(escape[1])), text)


def _entries(lines: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """Each ends at a full stop, or with its line if the next names an attribute."""
    entries: list[tuple[int, list[str]]] = []
    for line, text in lines:
        for place, piece in enumerate(_STOP_BEFORE_NAME.split(text)):
            parts = entries[-1][1] if entries else ["."]
            if place:
                goes_on = len(entries) > 1 and ":" not in parts[0]
            else:
                is_joined = parts[-1].endswith((",", ":")) or piece.startswith(",")
                goes_on = is_joined and not _NAME.match(piece) and bool(entries)
            if not goes_on:
                entries.append((line, [piece]))
            elif place:
                parts[-1] += f" {piece}"
            else:
                parts.append(piece)
    return [(line, " ".join(parts).removesuffix(".").strip()) for line, parts in entries]


def _column(name: str, declaration: str) -> CsvColumn:
    word = declaration.lower()
    if word == "continuous":
        return CsvColumn(Attribute(name))
    if word in ("ignore", "label"):
        return CsvColumn(Attribute(name, Kind.STRING))
    if word in _DATE_PATTERNS:
        return CsvColumn(Attribute(name, Kind.DATE, date_format=_DATE_PATTERNS[word]))
    if re.fullmatch(r"discrete\s+\d+", word):
        return CsvColumn(Attribute.nominal(name, ()), is_strict=False)
    if word.startswith("=") and "," not in word:
        raise DataError(f"Attribute {excerpt(name)} is a formula. Put its values in the data.")
    return _labels(name, declaration.removeprefix("[ordered]"))


def _labels(name: str, declaration: str) -> CsvColumn:
    labels = (_shown(label.strip().removesuffix(".")) for label in declaration.split(","))
    return CsvColumn(Attribute.nominal(name, filter(None, labels)))


def _shown(text: str) -> str:
    return text.strip().translate(_SHOWN)
