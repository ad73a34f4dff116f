"""Running a setup on all threads, and reporting in the order in which WEKA works."""

import contextlib
import sys
from collections import deque
from pathlib import Path
from typing import NamedTuple

from wekalike.data import Dataset
from wekalike.errors import WekalikeError
from wekalike.experiment.grid import (
    Cell,
    RunOutcome,
    Task,
    check_size,
    failure_text,
    plan_tasks,
    run_by_run,
    run_on_threads,
)
from wekalike.experiment.results import DATE, all_columns, key_columns
from wekalike.experiment.weka.listeners import Receiver, listening
from wekalike.experiment.weka.parts import CSVResultListener
from wekalike.experiment.weka.setup import Setup
from wekalike.formats import read_data


class _CellIndex(NamedTuple):
    """A scheme, by its position in the setup, and a data file."""

    scheme: int
    file: int


def run_setup(setup: Setup, *, verbose: bool) -> None:
    """A run that fails is reported, the others go on, and an error is raised at the end."""
    design, scoring = setup.producer.design(), setup.evaluator.scoring()
    schemes, files = range(len(setup.schemes)), range(len(setup.data_files))
    check_size(len(schemes) * len(files), len(setup.runs), design)
    places = sorted(
        (_CellIndex(scheme, file) for scheme in schemes for file in files),
        key=lambda place: place if setup.data_changes_first else place[::-1],
    )
    sets = [_read(file, setup) for file in setup.data_files]
    cells = {
        Cell(setup.schemes[place.scheme], data, data.header.relation, design, scoring): place
        for place in places
        if isinstance(data := sets[place.file], Dataset)
    }
    with contextlib.ExitStack() as stack:
        report = _Report(setup, places, stack, verbose)
        for place in places:
            if isinstance(failure := sets[place.file], str):
                for run in setup.runs:
                    report.keep(place, RunOutcome(run, failure=failure))
        tasks = [task for cell in cells for task in plan_tasks(cell, setup.runs)]
        writes_as_it_goes = verbose or isinstance(setup.listener, CSVResultListener)
        run_on_threads(
            _each_scheme_early(tasks) if writes_as_it_goes else run_by_run(tasks),
            lambda cell, outcome: report.keep(cells[cell], outcome),
        )
    if report.failures:
        raise WekalikeError(f"{report.failures} of {len(places) * len(setup.runs)} runs failed.")


def _read(file: str, setup: Setup) -> Dataset | str:
    try:
        data = read_data(file)
    except (WekalikeError, OSError) as error:
        return failure_text(error)
    return data.with_class(0) if setup.class_is_first else data.with_default_class()


def _each_scheme_early(tasks: list[Task]) -> list[Task]:
    """No row can be written until a model of each scheme has named its measures."""
    firsts = {id(task.cell.scheme): task for task in reversed(tasks)}
    return sorted(tasks, key=lambda task: task is not firsts[id(task.cell.scheme)])


class _Report:
    """Takes runs in any order, and hands them to the listener in WEKA's."""

    def __init__(
        self, setup: Setup, places: list[_CellIndex], stack: contextlib.ExitStack, verbose: bool
    ) -> None:
        self.failures = 0
        self._setup, self._stack, self._verbose = setup, stack, verbose
        self._awaited = deque((place, run) for place in places for run in setup.runs)
        self._finished: dict[tuple[_CellIndex, int], RunOutcome] = {}
        self._columns_by_scheme: dict[int, list[str]] = {}
        self._receiver: Receiver | None = None
        self._complaints: set[tuple[_CellIndex, str]] = set()

    def keep(self, place: _CellIndex, outcome: RunOutcome) -> None:
        self._finished[place, outcome.run] = outcome
        if outcome.rows:
            self._columns_by_scheme.setdefault(place.scheme, list(outcome.rows[0]))
        knows_columns = len(self._columns_by_scheme) == len(self._setup.schemes)
        if not knows_columns and len(self._finished) < len(self._awaited):
            return
        if self._receiver is None:
            self._receiver = self._open()
        while self._awaited and self._awaited[0] in self._finished:
            next_place, run = self._awaited.popleft()
            next_outcome = self._finished.pop((next_place, run))
            self._announce(next_place, next_outcome)
            self._receiver(next_outcome.rows)

    def _open(self) -> Receiver:
        if not self._columns_by_scheme:  # Earlier results are worth more than an empty table.
            return lambda _: None
        setup = self._setup
        common = [*key_columns(setup.producer.design()), DATE, *setup.evaluator.scoring().columns()]
        own = (columns for _, columns in sorted(self._columns_by_scheme.items()))
        return self._stack.enter_context(listening(setup.listener, all_columns([common, *own])))

    def _announce(self, place: _CellIndex, outcome: RunOutcome) -> None:
        scheme, file = self._setup.schemes[place.scheme], self._setup.data_files[place.file]
        if self._verbose:
            listed = f"Classifier={place.scheme + 1}:{scheme.full_name()} "
            listed *= bool(self._setup.listed_schemes)
            print(f"Iteration: {listed}Dataset={Path(file).name} Run={outcome.run}")
        if outcome.failure is None:
            return
        self.failures += 1
        if (place, outcome.failure) not in self._complaints:
            self._complaints.add((place, outcome.failure))
            where = f"{scheme.display_name()} on {file}, run {outcome.run}"
            print(f"wekalike: {where}: {outcome.failure}", file=sys.stderr)
