"""Making the output of `Experiment` and of the testers comparable between programs and days."""

import re

_UNSTEADY = re.compile(r"Date_time|Elapsed_Time|UserCPU|Serialized_|measure(?:Selection)?Time")
_CELL = re.compile(r"'(?:[^'\\]|\\.)*'|[^,]+")
_TESTER_DATE = re.compile(r"^Date: {7}.*$", re.MULTILINE)
_LOADING_FAULT = "WARNING: unknown property '__root__.classFirst'!\n"


def without_clock_columns(text: str) -> str:
    """Blank the dates, times and Java's sizes. Any other kind of output passes unchanged."""
    text = _TESTER_DATE.sub("Date:", text.removeprefix(_LOADING_FAULT))
    if "Key_Dataset" not in text:
        return text
    columns: list[str] = []
    lines = []
    for line in text.split("\n"):
        cells = _CELL.findall(line)
        if line.startswith("@attribute"):
            columns.append(line.split()[1])
        elif line.startswith("Key_Dataset"):
            columns = cells
        elif len(cells) == len(columns):
            pairs = zip(columns, cells, strict=True)
            line = ",".join("-" if _UNSTEADY.match(column) else cell for column, cell in pairs)
        lines.append(line)
    return "\n".join(lines)
