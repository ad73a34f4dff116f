"""The rows and failures of a comparison so far."""

from dataclasses import dataclass, field

from wekalike.data import Dataset
from wekalike.experiment.comparison.plan import CellIndex, Plan
from wekalike.experiment.grid import RunOutcome
from wekalike.experiment.results import all_columns, results_dataset
from wekalike.experiment.scores import ADDED_COLUMNS, Row


@dataclass
class RunResults:
    plan: Plan
    finished: dict[tuple[CellIndex, int], list[Row]] = field(default_factory=dict)
    failed: dict[tuple[CellIndex, int], str] = field(default_factory=dict)

    def add(self, place: CellIndex, outcome: RunOutcome) -> None:
        if outcome.failure is None:
            self.finished[place, outcome.run] = outcome.rows
        else:
            self.failed[place, outcome.run] = outcome.failure

    def missing_runs(self, place: CellIndex) -> list[int]:
        return [run for run in self.plan.runs if (place, run) not in self.finished]

    def failure(self, place: CellIndex) -> str | None:
        """Why the cell lacks runs: the reason of the lowest that failed, whichever failed first."""
        missing = self.missing_runs(place)
        if not missing:
            return None
        unfinished = (
            f"{len(missing)} of {self.plan.run_count} runs not run yet. "
            "The comparison's command goes on from there."
        )
        reasons = (self.failed.get((place, run)) for run in missing)
        return next(filter(None, reasons), unfinished)

    def has_failed(self, place: CellIndex) -> bool:
        return any((place, run) in self.failed for run in self.plan.runs)

    def cell_rows(self, place: CellIndex) -> list[Row]:
        return [row for run in self.plan.runs for row in self.finished.get((place, run), ())]

    def table(self) -> tuple[list[str], list[Row]]:
        """The columns, with WEKA's numbers for a nominal class, and all rows."""
        rows = [row for place in self.plan.places for row in self.cell_rows(place)]
        sets = sorted(range(len(self.plan.data)), key=lambda at: not self.plan.data[at].nominal)
        columns = all_columns([*map(self.plan.columns, sets), *rows])
        return sorted(columns, key=lambda column: column in ADDED_COLUMNS.values()), rows

    def dataset(self) -> Dataset:
        return results_dataset(*self.table())
