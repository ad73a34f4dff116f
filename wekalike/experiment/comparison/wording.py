"""What every layout of a table says, as plain texts."""

import math
import re
from typing import NamedTuple

from wekalike.experiment.comparison.metrics import is_lower_better, positive_title
from wekalike.experiment.comparison.ranks import is_tie
from wekalike.experiment.comparison.table import DataSetScores, Entry, Table
from wekalike.experiment.paired import decimal_text, decimals_to_show, noise_level
from wekalike.terminal import shortened

MARKS = {1: "v", -1: "*", 0: "", None: ""}
FIRST_TITLE = "Data set"
_LONGEST_TITLE = 24


class CellText(NamedTuple):
    """The text of a cell. Only a mean has a deviation."""

    text: str
    deviation: str = ""
    verdict: int | None = None
    is_best: bool = False


class TextRow(NamedTuple):
    title: str
    cells: list[CellText]


def caption(table: Table) -> str:
    metrics = {metric_title(line): is_lower_better(line.metric) for line in table.lines}
    if table.has_one_metric and len(metrics) > 1:  # The notes then name the labels.
        line = next(line for line in table.lines if line.positive is not None)
        metrics = {str(positive_title(line.metric)): is_lower_better(line.metric)}
    shown = " or ".join(
        f"{title} ({'lower' if is_lower else 'higher'} is better)"
        for title, is_lower in metrics.items()
    )
    return f"{shown}: mean ± standard deviation over {table.plan}."


def metric_title(line: DataSetScores) -> str:
    if line.positive is None:
        return line.metric
    return f"{positive_title(line.metric)} of {line.positive}"


def p_text(p_value: float) -> str:
    if math.isnan(p_value):
        return "?"
    return "< 0.0001" if p_value < 0.0001 else decimal_text(p_value, 4)


def titles(table: Table) -> list[str]:
    """The schemes' labels. One that is too long gets a number, which `notes` explains."""
    return [
        label if len(label) <= _LONGEST_TITLE else f"({number}) {_first_name(label)}"
        for number, label in enumerate(table.labels, 1)
    ]


def body(table: Table) -> list[TextRow]:
    return [TextRow(_line_title(table, line), _cells(line)) for line in table.lines]


def totals(table: Table) -> list[TextRow]:
    schemes = range(len(table.labels))
    if len(schemes) == 1:
        return []
    records = [
        CellText("base" if scheme == table.base else "/".join(map(str, table.record(scheme))))
        for scheme in schemes
    ]
    ranks = [CellText(decimal_text(rank, 2) or "?") for rank in table.mean_ranks]
    rows = [TextRow("Wins/ties/losses", records), TextRow("Mean rank", ranks)]
    if tests := table.tests_against_base:
        cells = [
            CellText(p_text(test.adjusted_p_value), verdict=test.verdict)
            if (test := tests.get(scheme))
            else CellText("base")
            for scheme in schemes
        ]
        rows.append(TextRow("Wilcoxon-Holm p", cells))
    return rows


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
    if table.tests_against_base:
        lines.append("The last row is Wilcoxon's test over the data sets, with Holm's correction.")
    lines += _positive_notes(table)
    lines += [f"{data.name}: {data.roles}" for data in table.plan.data if data.roles]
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
            if choices := _usual_choices(entry):
                lines.append(f"{title} on {line.name}: {choices}.")
    return lines


def _positive_notes(table: Table) -> list[str]:
    labelled = [line for line in table.lines if line.positive is not None]
    if not labelled:
        return []
    labels = ", ".join(f"{line.positive} ({line.name})" for line in labelled)
    rest = " The other data sets have the mean over their labels, weighted by frequency."
    return [f"Positive label: {labels}." + rest * (len(labelled) < len(table.lines))]


def _usual_choices(entry: Entry) -> str:
    """By the model's own summary if that names them, since a column holds no words."""
    for summary, folds in entry.summaries.most_common(1):
        if entry.chosen and all(option in summary for option in entry.chosen):
            return f"{summary} ({folds} of {len(entry.values)} folds)"
    return ", ".join(
        f"{option}={value:g} ({folds} of {len(entry.values)} folds)"
        for option, counts in entry.chosen.items()
        for value, folds in counts.most_common(1)
    )


def absence(entry: Entry) -> str:
    """What stands in a cell that has no result; empty if it has one."""
    return "not run yet" if entry.is_pending else "failed" if entry.failure else ""


def _first_name(label: str) -> str:
    """`Bagging` for `weka.classifiers.meta.Bagging -I 3` and for `Bagging(iterations=3)`."""
    return shortened(re.split(r"[ (]", label)[0].rpartition(".")[2], _LONGEST_TITLE)


def _line_title(table: Table, line: DataSetScores) -> str:
    return line.name if table.has_one_metric else f"{line.name} ({line.metric})"


def _cells(line: DataSetScores) -> list[CellText]:
    is_large = line.metric.startswith("Percent") or any(
        abs(entry.mean) >= 10 for entry in line.entries
    )
    noise = noise_level(line.metric, [entry.mean for entry in line.entries])
    means = [entry.mean for entry in line.entries if not math.isnan(entry.mean)]
    best = (min if is_lower_better(line.metric) else max)(means) if len(means) > 1 else math.nan
    cells = (_cell(entry, 2 if is_large else 4, noise) for entry in line.entries)
    return [
        cell._replace(is_best=is_tie(entry.mean, best))
        for cell, entry in zip(cells, line.entries, strict=True)
    ]


def _cell(entry: Entry, decimals: int, noise: float) -> CellText:
    if entry.failure:
        return CellText(absence(entry))
    # A mean such as 0.00006 would read 0.0001, so it needs a second digit too.
    decimals = max(decimals, decimals_to_show(entry.mean, decimals - 1, noise))
    deviation = decimal_text(entry.deviation, decimals_to_show(entry.deviation, decimals, noise))
    return CellText(decimal_text(entry.mean, decimals) or "?", deviation, entry.verdict)
