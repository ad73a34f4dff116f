"""A table as plain text, CSV, Markdown and LaTeX."""

import math
from collections.abc import Callable, Sequence

from wekalike.experiment.comparison import wording
from wekalike.experiment.comparison.table import Table
from wekalike.experiment.comparison.wording import MARKS, Figure, TextRow
from wekalike.markup.latex import latex_text
from wekalike.markup.markdown import markdown_text
from wekalike.spreadsheet import csv_text
from wekalike.terminal import printable, text_columns

_FIRST_TITLE = "Data set"
_GAP = "   "
_LATEX_MARKS = {1: r"$\circ$", -1: r"$\bullet$", 0: "", None: ""}
_CSV_COLUMNS = (
    *("dataset", "scheme", "metric", "mean", "deviation", "folds", "p_value", "mark", "rank"),
    *("wins", "ties", "losses", "mean_rank", "failure"),
)


def as_plain_text(table: Table) -> str:
    body, totals = wording.body(table), wording.totals(table)
    names = [_FIRST_TITLE, *(printable(row.title) for row in body + totals)]
    columns = [_padded(names, right=False)]
    for scheme, title in enumerate(wording.titles(table)):
        figures = [row.figures[scheme] for row in body]
        summaries = (f"{row.figures[scheme].text}  " for row in totals)
        cells = [f"{printable(title)}  ", *_plain_figures(figures), *summaries]
        columns.append(_padded(cells, right=True))
    head, *rows = (_GAP.join(cells) for cells in zip(*columns, strict=True))
    rule = "-" * text_columns(head)
    lines = [wording.caption(table), "", head, rule, *rows[: len(body)], rule, *rows[len(body) :]]
    lines += ["", *map(printable, wording.footnotes(table))]
    return "\n".join(line.rstrip() for line in lines).rstrip() + "\n"


def as_csv(table: Table) -> str:
    """A row for each scheme on each data set. A scheme's totals are repeated in all its rows."""
    rows: list[Sequence[object]] = [_CSV_COLUMNS]
    mean_ranks = table.mean_ranks
    for line in table.lines:
        for scheme, (label, entry) in enumerate(zip(table.labels, line.entries, strict=True)):
            folds = sum(not math.isnan(value) for value in entry.values)
            record = (None, None, None) if scheme == table.base else table.record(scheme)
            cells = (
                *(line.name, label, line.metric, entry.mean, entry.deviation, folds, entry.p_value),
                *(MARKS[entry.verdict], entry.rank, *record, mean_ranks[scheme], entry.failure),
            )
            rows.append([None if _is_nan(cell) else cell for cell in cells])
    return csv_text(rows)


def as_markdown(table: Table) -> str:
    def row(title: str, cells: Sequence[str]) -> str:
        return "| " + " | ".join(map(markdown_text, [title, *cells])) + " |"

    lines = [markdown_text(wording.caption(table)), "", row(_FIRST_TITLE, wording.titles(table))]
    lines.append("|---|" + "--:|" * len(table.labels))
    for title, figures in wording.body(table) + wording.totals(table):
        cells = (f"{_with_deviation(figure, ' ± ')} {MARKS[figure.verdict]}" for figure in figures)
        lines.append(row(title, [cell.rstrip() for cell in cells]))
    for note in wording.footnotes(table):
        lines += ["", markdown_text(note)]
    return "\n".join(lines) + "\n"


def as_latex(table: Table) -> str:
    """Needs no package."""

    def row(text: TextRow) -> str:
        cells = (
            _with_deviation(figure, r" $\pm$ ") + f" & {_LATEX_MARKS[figure.verdict]}".rstrip()
            for figure in text.figures
        )
        return " & ".join([latex_text(text.title), *cells]) + r" \\"

    sentences = [latex_text(wording.caption(table)).replace("±", r"$\pm$")]
    if len(table.labels) > 1:
        legend = latex_text(wording.legend(table))
        sentences.append(f"{_LATEX_MARKS[1]} better, {_LATEX_MARKS[-1]} worse {legend}")
    titles = "".join(f" & {latex_text(title)} &" for title in wording.titles(table))
    totals = [*map(row, wording.totals(table)), r"\hline"] if len(table.labels) > 1 else []
    lines = [
        *(r"\begin{table}", r"\centering", rf"\caption{{{' '.join(sentences)}}}"),
        r"\begin{tabular}{l" + r"r@{\,}l" * len(table.labels) + "}",
        *(r"\hline", rf"{_FIRST_TITLE}{titles} \\", r"\hline"),
        *map(row, wording.body(table)),
        *(r"\hline", *totals, r"\end{tabular}"),
        *(rf"\par{{\footnotesize {latex_text(note)}}}" for note in wording.notes(table)),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


LAYOUTS: dict[str, Callable[[Table], str]] = {
    "text": as_plain_text,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
}


def _with_deviation(figure: Figure, sign: str) -> str:
    return figure.text + (sign + figure.deviation if figure.deviation else "")


def _plain_figures(figures: Sequence[Figure]) -> list[str]:
    width = max(len(figure.deviation) for figure in figures)
    padded = (
        figure._replace(deviation=figure.deviation and figure.deviation.rjust(width))
        for figure in figures
    )
    return [f"{_with_deviation(figure, ' ± ')} {MARKS[figure.verdict]:1}" for figure in padded]


def _padded(cells: Sequence[str], *, right: bool) -> list[str]:
    width = max(map(text_columns, cells))
    padding = (" " * (width - text_columns(cell)) for cell in cells)
    return [gap + cell if right else cell + gap for gap, cell in zip(padding, cells, strict=True)]


def _is_nan(cell: object) -> bool:
    return isinstance(cell, float) and math.isnan(cell)
