"""CSV in which users' text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@].|[\t\r]", re.DOTALL)
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def is_formula(cell: str) -> bool:
    """Whether a spreadsheet would run this text."""
    return bool(_FORMULA.match(cell)) and not _PLAIN_NUMBER.fullmatch(cell)


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    return f"'{cell}" if is_formula(cell) else cell


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """Standard CSV. Strings are guarded by `as_text`, and None is an empty field."""
    lines = []
    for row in rows:
        line = io.StringIO()
        # The default line end makes the writer quote both of its characters.
        csv.writer(line, delimiter=separator).writerow(
            as_text(cell) if isinstance(cell, str) else cell for cell in row
        )
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)
