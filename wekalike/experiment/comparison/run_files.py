"""Result rows as standard CSV, with all their digits, and a run's rows read back."""

import csv
import functools
import io
import math
from collections.abc import Sequence

from wekalike.experiment.comparison.plan import CellIndex, Plan
from wekalike.experiment.fingerprints import digest
from wekalike.experiment.results import DATE, holds_text, leading_cells
from wekalike.experiment.scores import TEST_SIZE, Row
from wekalike.spreadsheet import csv_text

_CHECKSUM, _CHECKSUM_LENGTH = "Key_Checksum", 16


def rows_text(columns: Sequence[str], rows: Sequence[Row]) -> str:
    lines = (",".join(_fields(columns, row)) + "\n" for row in rows)
    return csv_text([columns]) + "".join(lines)


def run_text(rows: Sequence[Row], plan: Plan, place: CellIndex, run: int) -> str:
    """Each row ends in a checksum of its cells, its place and the file's name."""
    columns, name = list(rows[0]), plan.run_name(place, run)
    lines = [csv_text([[*columns, _CHECKSUM]])]
    for number, row in enumerate(rows):
        fields = _fields(columns, row)
        cells = [_records(field)[0][0] if field[:1] == '"' else field for field in fields]
        lines.append(f"{','.join(fields)},{_checksum(name, number, columns, cells)}\n")
    return "".join(lines)


def parse_run(text: str, plan: Plan, place: CellIndex, run: int) -> list[Row]:
    """Raise `ValueError` unless the text holds this very run, whole and as it was written."""
    columns, *lines = _records(text)
    is_whole = text.endswith("\n") and len(lines) == plan.design.fits_per_run
    if not is_whole or not all(lines) or not set(plan.columns(place.data)) <= set(columns):
        raise ValueError("rows or columns are missing")
    if plan.has_checksums:
        columns.pop()
        for number, line in enumerate(lines):
            if line.pop() != _checksum(plan.run_name(place, run), number, columns, line):
                raise ValueError("a checksum is wrong")
    readers = [_text if holds_text(column) else _number for column in columns]
    name, keys = plan.data[place.data].name, plan.schemes[place.scheme].keys
    rows = []
    for fold, line in enumerate(lines, 1):
        cells = zip(columns, readers, line, strict=True)
        row: Row = {column: read(cell) for column, read, cell in cells}
        leading = leading_cells(plan.design, name, run, fold, keys) | {DATE: row[DATE]}
        if not plan.has_checksums:
            _check_without_checksum(row, leading)
        # The file's keys may carry a guard against spreadsheets.
        rows.append(row | leading)
    return rows


def _check_without_checksum(row: Row, leading: Row) -> None:
    for column, key in leading.items():
        if isinstance(key, str) and (row[column] or "") not in (key, f"'{key}"):
            raise ValueError("the keys are another run's")
    for kind in ("correct", "incorrect", "unclassified"):
        match row.get(f"Number_{kind}"), row.get(f"Percent_{kind}"), row[TEST_SIZE]:
            case float(count), float(percent), float(size) if size > 0:
                if not math.isclose(percent, 100 * count / size):
                    raise ValueError("a percentage contradicts its count")


def _records(text: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline="")))
    except csv.Error as error:
        raise ValueError(error) from None


def _checksum(name: str, number: int, columns: Sequence[str], line: Sequence[str]) -> str:
    return digest(name, number, columns, line)[:_CHECKSUM_LENGTH]


def _fields(columns: Sequence[str], row: Row) -> list[str]:
    """Every result passes through here on one core, so a number costs no call of ours."""
    return [
        (str(cell) if cell == cell else "") if isinstance(cell, float) else _text_field(cell)
        for cell in map(row.get, columns)
    ]


@functools.lru_cache(maxsize=1024)
def _text_field(text: str | None) -> str:
    """The same few keys stand in thousands of rows."""
    return csv_text([[text]]).removesuffix("\n") if text else ""


def _text(cell: str) -> float | str | None:
    return cell or None


def _number(cell: str) -> float | str | None:
    return float(cell) if cell else math.nan
