"""Making the output of `Experiment` and of the testers comparable between programs and days."""

import math
import re

from wekalike.data import Dataset

_UNSTEADY = re.compile(r"Date_time|Elapsed_Time|UserCPU|Serialized_|measure(?:Selection)?Time")
_CELL = re.compile(r"'(?:[^'\\]|\\.)*'|[^,]+")
_TESTER_DATE = re.compile(r"^Date: {7}.*$", re.MULTILINE)
_LOADING_FAULT = "WARNING: unknown property '__root__.classFirst'!\n"


def without_clock_columns(text: str) -> str:
    """Blank the dates, times and Java's sizes. Any other kind of output passes unchanged.

    A table without rows, which is all that WEKA prints if every run fails, counts as no output.
    """
    text = _TESTER_DATE.sub("Date:", text.removeprefix(_LOADING_FAULT))
    if "Key_Dataset" not in text:
        return text
    columns: list[str] = []
    lines = []
    has_rows = False
    for line in text.split("\n"):
        cells = _CELL.findall(line)
        if line.startswith("@attribute"):
            columns.append(line.split()[1])
        elif line.startswith("Key_Dataset"):
            columns = cells
        elif columns and len(cells) == len(columns):
            has_rows = True
            pairs = zip(columns, cells, strict=True)
            line = ",".join("-" if _UNSTEADY.match(column) else cell for column, cell in pairs)
        lines.append(line)
    return "\n".join(lines) if has_rows or not columns else ""


def listener_rows(text: str) -> list[dict[str, str]]:
    """What `CSVResultListener` has written, by column."""
    columns, *lines = map(_CELL.findall, text.splitlines())
    return [dict(zip(columns, cells, strict=True)) for cells in lines]


def differing_cells(expected: list[dict[str, str]], results: Dataset) -> list[str]:
    """Where the scores and measures of `results` are not those of WEKA's rows."""
    if len(expected) != len(results):
        return [f"{len(results)} rows for {len(expected)}"]
    differences = []
    for place, attribute in enumerate(results.header.attributes):
        if not attribute.is_numeric or _UNSTEADY.match(attribute.name):
            continue
        if attribute.name not in expected[0]:  # `compare` adds metrics that WEKA lacks.
            continue
        for number, (row, ours) in enumerate(zip(expected, results.column(place), strict=True), 1):
            theirs = float(row[attribute.name].replace("?", "nan"))
            both_undefined = math.isnan(theirs) and math.isnan(ours)
            if not (both_undefined or math.isclose(theirs, ours, rel_tol=1e-9, abs_tol=1e-9)):
                differences.append(f"row {number}, {attribute.name}: {ours} for {theirs}")
    return differences
