"""A table as plain text, CSV, Markdown and LaTeX."""

import math
import shutil
import sys
import textwrap
from collections.abc import Callable, Sequence

from wekalike.experiment.comparison import wording
from wekalike.experiment.comparison.table import Table
from wekalike.experiment.comparison.wording import FIRST_TITLE, MARKS, CellText, TextRow
from wekalike.markup.latex import latex_text
from wekalike.markup.markdown import markdown_text
from wekalike.spreadsheet import csv_text
from wekalike.terminal import printable, shortened, text_columns, text_table

_GAP = 3
_SHORTEST_NAME = 18
_LATEX_WIDTH = 92  # Columns of plain text that fit an article's line in \footnotesize.
_LATEX_MARKS = {1: r"$\circ$", -1: r"$\bullet$", 0: "", None: ""}
_CSV_COLUMNS = (
    *("dataset", "scheme", "metric", "mean", "deviation", "folds", "p_value", "mark", "rank"),
    *("wins", "ties", "losses", "mean_rank", "failure", "positive", "wilcoxon_p", "holm_p"),
)


def as_plain_text(table: Table) -> str:
    """Schemes that do not fit the terminal go on below. A file or a pipe has any width."""
    width = shutil.get_terminal_size((sys.maxsize, 0)).columns
    names, *columns = _plain_columns(table)
    longest = max(_SHORTEST_NAME, width - _GAP - max(map(_width, columns)))
    names = [_within(name, longest) for name in names]

    def wrapped(sentences: Sequence[str]) -> list[str]:
        wrapper = textwrap.TextWrapper(width, break_on_hyphens=False)
        return [line for sentence in sentences for line in wrapper.wrap(printable(sentence))]

    lines = [*wrapped([wording.caption(table)]), ""]
    for schemes in _blocks(names, columns, width):
        block = [names, *(columns[scheme] for scheme in schemes)]
        head, *rows = text_table(list(zip(*block, strict=True)), gap=_GAP)
        rule = "-" * (sum(map(_width, block)) + _GAP * len(schemes))
        lines += [head, rule, *rows[: len(table.lines)], rule, *rows[len(table.lines) :], ""]
    return "\n".join(lines + wrapped(wording.footnotes(table))).rstrip() + "\n"


def as_csv(table: Table) -> str:
    """A row for each scheme on each data set. A scheme's totals are repeated in all its rows."""
    rows: list[Sequence[object]] = [_CSV_COLUMNS]
    mean_ranks, tests = table.mean_ranks, table.tests_against_base
    for line in table.lines:
        for scheme, (label, entry) in enumerate(zip(table.labels, line.entries, strict=True)):
            folds = sum(not math.isnan(value) for value in entry.values)
            record = (None, None, None) if scheme == table.base else table.record(scheme)
            test = tests.get(scheme)
            cells = (
                *(line.name, label, line.metric, entry.mean, entry.deviation, folds, entry.p_value),
                *(MARKS[entry.verdict], entry.rank, *record, mean_ranks[scheme], entry.failure),
                line.positive,
                *((test.p_value, test.adjusted_p_value) if test else (None, None)),
            )
            rows.append([None if _is_nan(cell) else cell for cell in cells])
    return csv_text(rows)


def as_markdown(table: Table) -> str:
    def row(title: str, cells: Sequence[str]) -> str:
        return "| " + " | ".join(map(markdown_text, [title, *cells])) + " |"

    lines = [markdown_text(wording.caption(table)), "", row(FIRST_TITLE, wording.titles(table))]
    lines.append("|---|" + "--:|" * len(table.labels))
    for title, cells in wording.body(table) + wording.totals(table):
        texts = (f"{_with_deviation(cell, ' ± ')} {MARKS[cell.verdict]}" for cell in cells)
        lines.append(row(title, [text.rstrip() for text in texts]))
    for note in wording.footnotes(table):
        lines += ["", markdown_text(note)]
    return "\n".join(lines) + "\n"


def as_latex(table: Table) -> str:
    """Schemes that do not fit an article's line go on below."""
    sentences = [_latex(wording.caption(table)).replace("±", r"$\pm$")]
    if len(table.labels) > 1:
        legend = _latex(wording.legend(table))
        sentences.append(f"{_LATEX_MARKS[1]} better, {_LATEX_MARKS[-1]} worse {legend}")
        sentences.append("The best mean is in bold.")
    names, *columns = _plain_columns(table)
    tabulars = (_tabular(table, schemes) for schemes in _blocks(names, columns, _LATEX_WIDTH))
    lines = [
        r"% Needs \usepackage{booktabs}",
        *(r"\begin{table}", r"\centering", rf"\caption{{{' '.join(sentences)}}}"),
        r"\footnotesize\setlength{\tabcolsep}{4pt}\smallskip",
        "\n\\par\\medskip\n".join(tabulars),
        *(rf"\par\smallskip {_latex(note)}" for note in wording.notes(table)),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


LAYOUTS: dict[str, Callable[[Table], str]] = {
    "text": as_plain_text,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
}


def _tabular(table: Table, schemes: Sequence[int]) -> str:
    def cell_text(cell: CellText) -> str:
        text = _latex(cell.text).replace("-", "$-$")
        shown = cell._replace(text=rf"\textbf{{{text}}}" if cell.is_best else text)
        return _with_deviation(shown, r" $\pm$ ") + f" & {_LATEX_MARKS[cell.verdict]}".rstrip()

    def row(text: TextRow) -> str:
        cells = (cell_text(text.cells[scheme]) for scheme in schemes)
        return " & ".join([_latex(text.title), *cells]) + r" \\"

    titles = wording.titles(table)
    head = "".join(f" & {_latex(titles[scheme])} &" for scheme in schemes)
    totals = list(map(row, wording.totals(table)))
    lines = [
        r"\begin{tabular}{l" + r"r@{\,}l" * len(schemes) + "}",
        *(r"\toprule", rf"{FIRST_TITLE}{head} \\", r"\midrule"),
        *map(row, wording.body(table)),
        *([r"\midrule", *totals] if totals else []),
        *(r"\bottomrule", r"\end{tabular}"),
    ]
    return "\n".join(lines)


def _latex(text: str) -> str:
    """TeX would set the `--` of an option string as one dash."""
    return latex_text(text).replace("--", "-{}-")


def _plain_columns(table: Table) -> list[list[str]]:
    """The names of the rows, and then each scheme's column."""
    body, totals = wording.body(table), wording.totals(table)
    columns = [[FIRST_TITLE, *(printable(row.title) for row in body + totals)]]
    for scheme, title in enumerate(wording.titles(table)):
        cells = [row.cells[scheme] for row in body + totals]
        digits = max(len(cell.deviation) for cell in cells)
        texts = (
            _with_deviation(cell, " ± " + " " * (digits - len(cell.deviation)))
            + f" {MARKS[cell.verdict]:1}"
            for cell in cells
        )
        columns.append([f"{printable(title)}  ", *texts])
    return columns


def _blocks(names: Sequence[str], columns: Sequence[Sequence[str]], width: int) -> list[list[int]]:
    """The schemes in turn, as many at a time as fit beside the names, and at least one."""
    blocks: list[list[int]] = []
    room = 0
    for scheme, column in enumerate(columns):
        if _GAP + _width(column) > room:
            blocks.append([])
            room = width - _width(names)
        blocks[-1].append(scheme)
        room -= _GAP + _width(column)
    return blocks


def _within(name: str, width: int) -> str:
    shorter = (shortened(name, letters) for letters in range(min(width, len(name)), 2, -1))
    return next((text for text in shorter if text_columns(text) <= width), name)


def _width(column: Sequence[str]) -> int:
    return max(map(text_columns, column))


def _with_deviation(cell: CellText, sign: str) -> str:
    return cell.text + (sign + cell.deviation if cell.deviation else "")


def _is_nan(cell: object) -> bool:
    return isinstance(cell, float) and math.isnan(cell)
