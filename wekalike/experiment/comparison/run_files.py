"""Result rows as standard CSV, with all their digits, and a run's rows read back."""

import csv
import functools
import io
import math
from collections.abc import Sequence

from wekalike.experiment.comparison.plan import Place, Plan
from wekalike.experiment.results import DATE, holds_text, leading_cells
from wekalike.experiment.scores import Row
from wekalike.spreadsheet import csv_text


def rows_text(columns: Sequence[str], rows: Sequence[Row]) -> str:
    lines = (",".join(map(_field, map(row.get, columns))) + "\n" for row in rows)
    return csv_text([columns]) + "".join(lines)


def parse_run(text: str, plan: Plan, place: Place, run: int) -> list[Row]:
    """Raise `ValueError` unless the text holds a whole run."""
    try:
        columns, *lines = csv.reader(io.StringIO(text, newline=""))
    except csv.Error as error:
        raise ValueError(error) from None
    is_whole = text.endswith("\n") and len(lines) == plan.design.fits_per_run
    if not is_whole or not set(plan.columns(place.data)) <= set(columns):
        raise ValueError("rows or columns are missing")
    readers = [_text if holds_text(column) else _number for column in columns]
    name, keys = plan.data[place.data].name, plan.schemes[place.scheme].keys
    rows = []
    for fold, line in enumerate(lines, 1):
        cells = zip(columns, readers, line, strict=True)
        row: Row = {column: read(cell) for column, read, cell in cells}
        # The file's keys may carry a guard against spreadsheets.
        rows.append(row | leading_cells(plan.design, name, run, fold, keys) | {DATE: row[DATE]})
    return rows


def _field(cell: float | str | None) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(cell)
    return _text_field(cell) if cell else ""


@functools.lru_cache(maxsize=1024)
def _text_field(text: str) -> str:
    """The same few keys stand in thousands of rows."""
    return csv_text([[text]]).removesuffix("\n")


def _text(cell: str) -> float | str | None:
    return cell or None


def _number(cell: str) -> float | str | None:
    return float(cell) if cell else math.nan
