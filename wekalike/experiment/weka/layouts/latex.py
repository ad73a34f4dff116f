"""Tables as LaTeX."""

from collections.abc import Sequence
from typing import ClassVar

from wekalike.experiment.weka.layouts.base import (
    Line,
    ResultMatrix,
    ranking_cells,
    summary_cells,
    summary_letters,
)
from wekalike.experiment.weka.tester_tables import Table, Wins
from wekalike.java.text import align_left
from wekalike.markup.latex import latex_text

_BEGIN = r"\begin{table}[thb]"
_CAPTION = r"\caption{\label{labelname}Table Caption}"
_LEGEND = r"$\circ$, $\bullet$ statistically significant improvement or degradation"
_RULE, _BREAK = r"\hline", r"\\"


class ResultMatrixLatex(ResultMatrix):
    marks: ClassVar[dict[int, str]] = {1: r"$\circ$", 0: " ", -1: r"$\bullet$"}

    def table(self, table: Table) -> str:
        size = r"\scriptsize" if self.deviations else r"\footnotesize"
        figures = r"r@{\hspace{0cm}}c@{\hspace{0cm}}r" if self.deviations else "r"
        columns = "l" + figures + (figures + r"@{\hspace{0.1cm}}c") * (len(table.shown) - 1)
        body = [self._row(line) for line in self.aligned(self.framed_lines(table))[1:-1]]
        if self.average:
            body.insert(-1, _RULE)
        span = len(table.shown) * (2 + self.deviations)
        return _lines(
            *(_BEGIN, _CAPTION, size, r"{\centering \begin{tabular}{" + columns + "}", _BREAK),
            *(_RULE, self._titles(table), _RULE, *body, _RULE),
            rf"\multicolumn{{{span}}}{{c}}{{{_LEGEND}}}{_BREAK}",
            rf"\end{{tabular}} {size} \par}}",
            r"\end{table}",
        )

    def key(self, names: Sequence[str]) -> str:
        return _lines(
            *(_BEGIN, r"\caption{\label{labelname}Table Caption (Key)}", r"\scriptsize"),
            *(r"{\centering", r"\begin{tabular}{cl}\\"),
            *(f"{self.number(place)} & {_name(name)} {_BREAK}" for place, name in enumerate(names)),
            *(r"\end{tabular}", "}", r"\end{table}"),
        )

    def summary(self, wins: Wins) -> str:
        letters = summary_letters(wins)
        rows = (
            letters[row].strip()
            + "".join(" & - " if place == row else f"& {cell} " for place, cell in enumerate(cells))
            + _BREAK
            for row, cells in enumerate(summary_cells(wins))
        )
        return _lines(
            *(r"{\centering", _BEGIN, _CAPTION, r"\footnotesize"),
            r"\begin{tabular}{l" + "c" * len(letters) + "}" + _BREAK,
            *(_RULE, "".join(f" & {letter}" for letter in letters) + f" {_BREAK}", _RULE),
            *(*rows, _RULE, r"\end{tabular} \footnotesize \par", r"\end{table}}"),
        ).removesuffix("\n")

    def ranking(self, wins: Wins) -> str:
        rows = (
            " & ".join([f"({rank.result_set + 1})", *cells]) + _BREAK
            for rank, cells in zip(wins.ranking(), ranking_cells(wins)[1:], strict=True)
        )
        return _lines(
            *(_BEGIN, _CAPTION, r"\footnotesize", r"{\centering \begin{tabular}{rlll}\\", _RULE),
            *(r"Resultset & Wins$-$ & Wins & Losses \\", r"& Losses & & \\", _RULE),
            *(*rows, _RULE, r"\end{tabular} \footnotesize \par}", r"\end{table}"),
        ).removesuffix("\n")

    def _titles(self, table: Table) -> str:
        base, *others = map(latex_text, self.column_titles(table))
        if self.deviations:
            heads = "".join(rf"& \multicolumn{{4}}{{c}}{{{title}}} " for title in others)
            return rf"Dataset & \multicolumn{{3}}{{c}}{{{base}}}{heads}{_BREAK}"
        return f"Dataset & {base}" + "".join(f"& {title} & " for title in others) + _BREAK

    def _row(self, line: Line) -> str:
        cells = [align_left(_name(line.name), self.row_name_width)]
        for place, (mean, deviation, mark) in enumerate(line.cells):
            sign = r"$\pm$" if deviation.strip() else " " * 5
            cells += [mean, *[sign, deviation] * self.deviations, *[mark] * (place > 0)]
        return " & ".join(cells) + _BREAK


def _name(name: str) -> str:
    return latex_text(name.replace("_", "-"))


def _lines(*lines: str) -> str:
    return "".join(f"{line}\n" for line in lines)
