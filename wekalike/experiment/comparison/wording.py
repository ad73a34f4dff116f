"""What every layout of a table says, as plain texts."""

import math
import re
from typing import NamedTuple

from wekalike.experiment.comparison.metrics import is_lower_better
from wekalike.experiment.comparison.table import Entry, Line, Table
from wekalike.experiment.paired import decimal_text, decimals_to_show, noise_level
from wekalike.terminal import shortened

MARKS = {1: "v", -1: "*", 0: "", None: ""}
_LONGEST_TITLE = 24


class Figure(NamedTuple):
    """The text of a cell. Only a mean has a deviation and a verdict."""

    text: str
    deviation: str = ""
    verdict: int | None = None


class TextRow(NamedTuple):
    title: str
    figures: list[Figure]


def caption(table: Table) -> str:
    metrics = " or ".join(
        f"{metric} ({'lower' if is_lower_better(metric) else 'higher'} is better)"
        for metric in table.metrics
    )
    return f"{metrics}: mean ± standard deviation over {table.plan}."


def titles(table: Table) -> list[str]:
    """The schemes' labels. One that is too long gets a number, which `notes` explains."""
    return [
        label if len(label) <= _LONGEST_TITLE else f"({number}) {_first_name(label)}"
        for number, label in enumerate(table.labels, 1)
    ]


def body(table: Table) -> list[TextRow]:
    return [TextRow(_line_title(table, line), _figures(line)) for line in table.lines]


def totals(table: Table) -> list[TextRow]:
    schemes = range(len(table.labels))
    if len(schemes) == 1:
        return []
    records = [
        Figure("base" if scheme == table.base else "/".join(map(str, table.record(scheme))))
        for scheme in schemes
    ]
    ranks = [Figure(decimal_text(rank, 2) or "?") for rank in table.mean_ranks]
    return [TextRow("Wins/ties/losses", records), TextRow("Mean rank", ranks)]


def legend(table: Table) -> str:
    """What follows the words `v better, * worse`, in whatever form a layout gives the marks."""
    test = f"corrected paired t-test, alpha {table.alpha:g}"
    return f"than {titles(table)[table.base]} ({test})."


def footnotes(table: Table) -> list[str]:
    """The legend, if anything is compared, and the notes."""
    marks = f"{MARKS[1]} better, {MARKS[-1]} worse {legend(table)}"
    return [marks] * (len(table.labels) > 1) + notes(table)


def notes(table: Table) -> list[str]:
    shown = titles(table)
    lines = [
        f"({number}) is {label}"
        for number, (label, title) in enumerate(zip(table.labels, shown, strict=True), 1)
        if label != title
    ]
    ranked = len(table.ranked_lines)
    if len(shown) > 1 and ranked < len(table.lines):
        lines.append(
            f"Ranks leave out the data sets with gaps: {ranked} of {len(table.lines)} count."
        )
    for line in table.lines:
        for title, entry in zip(shown, line.entries, strict=True):
            if entry.is_pending:
                lines.append(f"{title} on {line.name}: {entry.failure}")
            elif entry.failure:
                lines.append(f"{title} failed on {line.name}: {entry.failure}")
            elif gaps := sum(map(math.isnan, entry.values.tolist())):
                lines.append(
                    f"{title} on {line.name}: {gaps} of {len(entry.values)} folds have no value."
                )
    return lines


def absence(entry: Entry) -> str:
    """What stands in a cell that has no result; empty if it has one."""
    return "not run yet" if entry.is_pending else "failed" if entry.failure else ""


def _first_name(label: str) -> str:
    """`Bagging` for `weka.classifiers.meta.Bagging -I 3` and for `Bagging(iterations=3)`."""
    return shortened(re.split(r"[ (]", label)[0].rpartition(".")[2], _LONGEST_TITLE)


def _line_title(table: Table, line: Line) -> str:
    return f"{line.name} ({line.metric})" if len(table.metrics) > 1 else line.name


def _figures(line: Line) -> list[Figure]:
    is_large = line.metric.startswith("Percent") or any(
        abs(entry.mean) >= 10 for entry in line.entries
    )
    noise = noise_level(line.metric, [entry.mean for entry in line.entries])
    return [_figure(entry, 2 if is_large else 4, noise) for entry in line.entries]


def _figure(entry: Entry, decimals: int, noise: float) -> Figure:
    if entry.failure:
        return Figure(absence(entry))
    # A mean such as 0.00006 would read 0.0001, so it needs a second digit too.
    decimals = max(decimals, decimals_to_show(entry.mean, decimals - 1, noise))
    deviation = decimal_text(entry.deviation, decimals_to_show(entry.deviation, decimals, noise))
    return Figure(decimal_text(entry.mean, decimals) or "?", deviation, entry.verdict)
