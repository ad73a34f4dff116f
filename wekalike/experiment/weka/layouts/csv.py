"""Tables as CSV, with ARFF's quoting."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from wekalike.experiment.weka.layouts.base import (
    SUMMARY_TITLE,
    ResultMatrix,
    summary_cells,
    summary_letters,
)
from wekalike.experiment.weka.layouts.grid import cell_grid
from wekalike.experiment.weka.listeners import csv_field
from wekalike.experiment.weka.tester_tables import Table, Wins


class ResultMatrixCSV(ResultMatrix):
    usual_settings: ClassVar[dict[str, Any]] = {"row_name_width": 25}
    brackets = "[]"

    def table(self, table: Table) -> str:
        return _lines(map(csv_field, row) for row in cell_grid(self, table))

    def key(self, names: Sequence[str]) -> str:
        rows = ([self.number(place), csv_field(name)] for place, name in enumerate(names))
        return "Key,\n" + _lines(rows)

    def summary(self, wins: Wins) -> str:
        letters = [letter.strip() for letter in summary_letters(wins)]
        rows = (
            [*map(str.strip, cells), f"{letter} = {_last_field(name)}"]
            for cells, letter, name in zip(
                summary_cells(wins), letters, wins.set_names, strict=True
            )
        )
        return _lines([[*letters, csv_field(SUMMARY_TITLE)], *rows])

    def ranking(self, wins: Wins) -> str:
        rows = (
            [*map(str, counts), _last_field(wins.set_names[result_set])]
            for *counts, result_set in wins.ranking()
        )
        return _lines([[">-<", ">", "<", "Resultset"], *rows])


def _last_field(name: str) -> str:
    """WEKA leaves these names bare, which will do unless they could be taken for a formula."""
    return csv_field(name) if name.startswith(tuple("=+-@")) else name


def _lines(rows: Iterable[Iterable[str]]) -> str:
    return "".join(",".join(row) + "\n" for row in rows)
