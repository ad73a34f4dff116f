"""A table as rows of equally many cells, for the layouts that have cells."""

from wekalike.experiment.weka.layouts.base import ResultMatrix, Texts
from wekalike.experiment.weka.tester_tables import Table


def cell_grid(layout: ResultMatrix, table: Table) -> list[list[str]]:
    def row(name: str, cells: list[Texts]) -> list[str]:
        texts = [name]
        for place, (mean, deviation, mark) in enumerate(cells):
            texts += [mean, *[deviation] * layout.deviations, *[mark] * (place > 0)]
        return texts

    return [row(line.name, line.cells) for line in layout.framed_lines(table)]
