"""The rows and failures of a comparison so far."""

from dataclasses import dataclass, field

from wekalike.data import Dataset
from wekalike.experiment.comparison.plan import Place, Plan
from wekalike.experiment.grid import RunOutcome
from wekalike.experiment.results import all_columns, results_dataset
from wekalike.experiment.scores import Row


@dataclass
class Collected:
    plan: Plan
    finished: dict[tuple[Place, int], list[Row]] = field(default_factory=dict)
    failed: dict[tuple[Place, int], str] = field(default_factory=dict)

    def add(self, place: Place, outcome: RunOutcome) -> None:
        if outcome.failure is None:
            self.finished[place, outcome.run] = outcome.rows
        else:
            self.failed[place, outcome.run] = outcome.failure

    def missing_runs(self, place: Place) -> list[int]:
        return [run for run in self.plan.runs if (place, run) not in self.finished]

    def failure(self, place: Place) -> str | None:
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

    def has_failed(self, place: Place) -> bool:
        return any((place, run) in self.failed for run in self.plan.runs)

    def cell_rows(self, place: Place) -> list[Row]:
        return [row for run in self.plan.runs for row in self.finished.get((place, run), ())]

    def table(self) -> tuple[list[str], list[Row]]:
        """The columns and all rows. A nominal class's come first, and so keep WEKA's numbers."""
        rows = [row for place in self.plan.places for row in self.cell_rows(place)]
        sets = sorted(range(len(self.plan.data)), key=lambda at: not self.plan.data[at].nominal)
        return all_columns([*map(self.plan.columns, sets), *rows]), rows

    def dataset(self) -> Dataset:
        return results_dataset(*self.table())
