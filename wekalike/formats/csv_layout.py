"""Finding the separator and the header of a CSV file from its first rows."""

import contextlib
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from wekalike.errors import DataError
from wekalike.formats._csv import Fields
from wekalike.formats.csv_numbers import is_number

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 40
_SAMPLE_FIELDS = 50_000


@dataclass(frozen=True)
class Layout:
    separator: str
    titles: int = 0
    """The rows above the header, empty ones aside."""
    row_width: int = 0
    """How many fields most rows have, if those that the header lacks are empty; else 0."""


def find_layout(
    start: bytes, separator: str | None, quotes: str, *, has_header: bool, preferred: str
) -> Layout:
    """The layout whose header comes first and fits most rows; of those, the widest.

    The `preferred` separator wins at any width, since decimal commas make rows look wide.
    """
    fitting: list[tuple[int, bool, int, Layout]] = []
    first_widths: dict[str, int] = {}
    for candidate in separator or [each for each in _SEPARATORS if each.encode() in start] or ",":
        lines, rows = _sample(start, candidate, quotes)
        first_widths[candidate] = len(rows[0]) if rows else 0
        titles = _count_titles(rows) if has_header else 0
        if width := _agreed_width(rows[titles:], needs_rows=titles > 0):
            layout = Layout(candidate, titles, width)
            fitting.append((lines[titles], candidate != preferred, -width, layout))
    if fitting:
        return min(fitting, key=lambda ranked: ranked[:3])[3]
    widest = max(first_widths, key=first_widths.__getitem__)
    return Layout(separator or (widest if first_widths[widest] > 1 else ","))


def _sample(start: bytes, separator: str, quotes: str) -> tuple[list[int], list[list[str]]]:
    """The first rows and their lines, up to any fault: the real reading will report that."""
    fields = Fields([start.decode(errors="replace").encode()], "", separator, quotes)
    lines: list[int] = []
    rows: list[list[str]] = []
    with contextlib.suppress(DataError):
        for line, row in islice(iter(fields.record, None), _SAMPLE_ROWS):
            lines.append(line)
            rows.append(row)
            if len(rows) > 2 and sum(map(len, rows)) > _SAMPLE_FIELDS:
                break
    return lines, rows


def _count_titles(rows: list[list[str]]) -> int:
    """Titles fill one field at most. They stand above names, never directly above numbers."""
    for count, row in enumerate(rows):
        filled = list(filter(None, row))
        is_index_and_one_name = len(row) == 2 and not row[0]  # As pandas writes one column.
        if len(filled) > 1 or is_index_and_one_name:
            numbers = sum(map(is_number, filled))
            return 0 if numbers == len(filled) or (numbers and len(row) == 2) else count
    return 0


def _agreed_width(rows: list[list[str]], *, needs_rows: bool) -> int:
    """The number of fields in most rows if it suits the first and is more than one, or else 0."""
    if len(rows) < 1 + needs_rows or len(rows[0]) < 2:
        return 0
    header, body = rows[0], rows[1:] or rows
    width, count = Counter(map(len, body)).most_common(1)[0]
    has_extras = any(header[width:]) or any(
        any(row[len(header) :]) for row in body if len(row) == width
    )
    return 0 if has_extras or 2 * count < len(body) else width
