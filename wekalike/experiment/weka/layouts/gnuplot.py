"""A table as a data file and a script for gnuplot."""

import re
from typing import Any, ClassVar

from wekalike.experiment.weka.layouts.base import ResultMatrix
from wekalike.experiment.weka.tester_tables import Table


class ResultMatrixGnuPlot(ResultMatrix):
    usual_settings: ClassVar[dict[str, Any]] = {
        "column_name_width": 50,
        "row_name_width": 50,
        "name_columns": True,
        "number_columns": False,
    }

    def table(self, table: Table) -> str:
        lines = self.lines(table)[: len(table.rows)]
        data = [f"# {number} - {_literal(line.name)}" for number, line in enumerate(lines, 1)]
        for number, line in enumerate(lines, 1):
            figures = (
                figure or "''"
                for cell in line.cells
                for figure in (cell.mean, cell.deviation)[: 1 + self.deviations]
            )
            data.append(" ".join([str(number), *figures]))
        script = ["set terminal x11", "set output", f"set xrange [0:{len(lines) + 1}]"]
        for place, title in enumerate(self.column_titles(table)):
            column = 2 + place * (1 + self.deviations)
            using = f'"plot.dat" using 1:{column}'
            command = "replot" if place else "plot"
            script.append(f'{command} {using} with lines title "{_literal(title)}"')
            if self.deviations:
                script.append(f'replot {using}:{column + 1} with yerrorbars title ""')
        return _file("plot.dat", data) + _file("plot.scr", [*script, "pause -1"])


def _literal(name: str) -> str:
    """Between double quotes, gnuplot would run a command that stands in backquotes."""
    return re.sub(r'[`"\\]', lambda match: f"\\{ord(match[0]):03o}", name)


def _file(name: str, lines: list[str]) -> str:
    return "\n".join(["", _boxed(f"file: {name}"), *lines, _boxed("end"), ""])


def _boxed(title: str) -> str:
    edge = "#" * (len(title) + 4)
    return f"{edge}\n# {title} #\n{edge}"
