"""Tables in plain text."""

from typing import Any, ClassVar

from wekalike.experiment.weka.layouts.base import (
    Line,
    ResultMatrix,
    fit,
    fit_right,
    widest,
)
from wekalike.experiment.weka.tester_tables import Table
from wekalike.java.text import align_left, java_length

_LEGEND = "(v/ /*)"


class ResultMatrixPlainText(ResultMatrix):
    usual_settings: ClassVar[dict[str, Any]] = {
        "row_name_width": 25,
        "count_width": 5,
        "name_columns": True,
    }

    def table(self, table: Table) -> str:
        lines = self.aligned(self.lines(table))
        count_width = max(self.count_width, widest([line.pairs for line in lines]))
        pieces = [self._pieces(line, count_width) for line in lines]
        # The titles and tallies are cut to the columns of the first line.
        edges = [java_length("".join(pieces[0][:end])) for end in range(1, len(pieces[0]) + 1)]
        body, rule = ["".join(line) for line in pieces], "-" * edges[-1]
        if self.average:
            body.insert(-1, rule)
        tallies = self._tally_line(table, edges, lines[0])
        rows = [self._titles(table, edges, count_width), rule, *body, rule, tallies]
        return "".join(f"{row}\n" for row in rows)

    def _pieces(self, line: Line, count_width: int) -> list[str]:
        """The name with the count, and then each result set."""
        pieces = [align_left(line.name, self.row_name_width) + fit_right(line.pairs, count_width)]
        for place, (mean, deviation, mark) in enumerate(line.cells):
            if self.deviations:
                deviation = f"({deviation})" if deviation.strip() else f" {deviation} "
            pieces.append(f"   {mean}{deviation} {mark if place else '|'}")
        return pieces

    def _titles(self, table: Table, edges: list[int], count_width: int) -> str:
        line = "Dataset"
        for place, title in enumerate(self.column_titles(table)):
            if place == 0:
                line = fit(line, edges[0] - count_width)
            elif place == 1:
                line = fit(line, edges[1] - 2) + " |"
            else:
                line = fit(line, edges[place])
            line += f" {title}"
        return fit(line, edges[-1])

    def _tally_line(self, table: Table, edges: list[int], first: Line) -> str:
        if len(table.shown) == 1:
            return fit(_LEGEND, edges[-1] - 2) + " |"
        line = fit_right(_LEGEND, edges[1] - 2) + " |"
        for end, cell, tally in zip(edges[2:], first.cells[1:], self.tallies(table), strict=True):
            line = f"{fit(line, end - len(cell.mark) - len(tally))} {tally}"
        return fit(line, edges[-1])


class ResultMatrixSignificance(ResultMatrix):
    usual_settings: ClassVar[dict[str, Any]] = {"row_name_width": 40}
    has_figures = False

    def table(self, table: Table) -> str:
        lines = self.lines(table)[: len(table.rows)]
        width = widest(["Dataset", *(line.name for line in lines)])
        titles = self.column_titles(table)
        head = " ".join([fit("Dataset", width), *titles])
        gaps = [" " * (java_length(title) - 2) for title in titles]
        rows = [head, "-" * java_length(head)]
        for line in lines:
            marks = [" ", *(cell.mark for cell in line.cells[1:])]
            cells = (f"  {mark}{gap}" for mark, gap in zip(marks, gaps, strict=True))
            rows.append(fit(line.name, width) + "".join(cells))
        return "".join(f"{row}\n" for row in rows)
