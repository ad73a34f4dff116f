"""The engine: runs of schemes on data sets, each of which succeeds or fails by itself."""

import functools
import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from wekalike.data import Dataset
from wekalike.errors import WekalikeError
from wekalike.evaluation.folds import Split
from wekalike.evaluation.runs import score, split_jobs
from wekalike.evaluation.statistics import Evaluation
from wekalike.experiment.designs import Design
from wekalike.experiment.results import leading_cells, scheme_keys
from wekalike.experiment.scores import Duration, Row, Scoring
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.learners.fitting import fit_many
from wekalike.limits import require_memory
from wekalike.parallel import parallel_map
from wekalike.scheme.paths import without_output_files

Result = TypeVar("Result")

_FITS_TOGETHER = 32
"""Enough to fill vector lanes, and few enough that a kill loses little."""
_BYTES_PER_ROW = 5000


@dataclass(frozen=True, eq=False)
class Cell:
    """One scheme on one data set."""

    scheme: Classifier
    data: Dataset
    data_name: str
    design: Design
    scoring: Scoring


class Task(NamedTuple):
    """What one thread or worker does at a time."""

    cell: Cell
    runs: Sequence[int]


@dataclass(frozen=True)
class RunOutcome:
    """A row for each fold, or for those before the one that failed."""

    run: int
    rows: list[Row] = field(default_factory=list)
    failure: str | None = None


OnOutcome = Callable[[Cell, RunOutcome], None]
"""Takes each outcome as it finishes, one at a time."""


def check_size(cells: int, runs: int, design: Design) -> None:
    rows = cells * runs * design.fits_per_run
    require_memory(rows * _BYTES_PER_ROW, f"The results of {rows:,} fits")


def plan_tasks(cell: Cell, runs: Sequence[int]) -> list[Task]:
    """A task for each run, unless the scheme gains from training many models at once."""
    size = 1
    if cell.scheme.trains_together:
        size = math.ceil(_FITS_TOGETHER / cell.design.fits_per_run)
    return [Task(cell, runs[start : start + size]) for start in range(0, len(runs), size)]


def run_by_run(tasks: Iterable[Task]) -> list[Task]:
    """Every cell's first run, then every second, and so on.

    Failures show early. And threads seldom work on small fits at once, which need Python's lock.
    """
    return sorted(tasks, key=lambda task: task.runs[0])


class Failures:
    """The first failed run of each cell, after which its later runs are of no use."""

    def __init__(self) -> None:
        self._first: dict[Cell, int] = {}

    def note(self, cell: Cell, outcomes: Iterable[RunOutcome]) -> None:
        for outcome in outcomes:
            if outcome.failure:
                self._first.setdefault(cell, outcome.run)

    def rule_out(self, task: Task) -> bool:
        return task.runs[0] > self._first.get(task.cell, math.inf)


def run_on_threads(tasks: Sequence[Task], keep: OnOutcome, *, give_up_cells: bool = False) -> None:
    """With `give_up_cells`, a cell's tasks are skipped after its first failure."""
    lock, failures = threading.Lock(), Failures()

    def work(task: Task) -> None:
        if give_up_cells and failures.rule_out(task):
            return
        outcomes = run_task(task)
        with lock:
            failures.note(task.cell, outcomes)
            for outcome in outcomes:
                keep(task.cell, outcome)

    parallel_map(work, tasks, progress=True)


def run_task(task: Task) -> list[RunOutcome]:
    cell, runs = task
    try:
        cell.scoring.check_fits(cell.data.header)
        splits = [split for run in runs for split in cell.design.splits(cell.data, run)]
    except WekalikeError as error:
        return [RunOutcome(run, failure=str(error)) for run in runs]
    scores = _score_splits(cell, splits)
    size, keys = cell.design.fits_per_run, scheme_keys(cell.scheme)
    return [
        _outcome(cell, keys, run, scores[place * size : (place + 1) * size])
        for place, run in enumerate(runs)
    ]


def failure_text(error: Exception) -> str:
    """One line. A plugin may raise anything, and then the kind of error is part of the news."""
    if isinstance(error, MemoryError):
        return "Out of memory. Try fewer threads (--threads 1)."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    message = " ".join(str(error).split())
    return message if isinstance(error, WekalikeError) else f"{type(error).__name__}: {message}"


def _outcome(cell: Cell, keys: list[str], run: int, scores: Sequence[Row | str]) -> RunOutcome:
    outcome = RunOutcome(run)
    for fold, values in enumerate(scores, 1):
        if isinstance(values, str):
            return replace(outcome, failure=values)
        outcome.rows.append(leading_cells(cell.design, cell.data_name, run, fold, keys) | values)
    return outcome


def _score_splits(cell: Cell, splits: list[Split]) -> Sequence[Row | str]:
    """For each split its scores, or why there are none."""
    features = cell.design.folding.features(cell.data)
    cell = replace(cell, scheme=without_output_files(cell.scheme), data=features)
    if cell.scheme.trains_together:
        try:
            return _score_together(cell, splits)
        except Exception:  # Fitting them one by one shows which is at fault.
            pass
    return parallel_map(functools.partial(_score_alone, cell), splits, progress=True)


def _score_together(cell: Cell, splits: list[Split]) -> list[Row]:
    models, whole = _timed(lambda: fit_many(split_jobs(cell.scheme, cell.data, splits)))
    share = Duration(whole.elapsed / len(splits), whole.processor / len(splits))
    return parallel_map(
        lambda place: _test(cell, models[place], splits[place], share), range(len(splits))
    )


def _score_alone(cell: Cell, split: Split) -> Row | str:
    try:
        fitted, training = _timed(lambda: cell.scheme.fit(cell.data.take(split.train)))
        return _test(cell, fitted, split, training)
    except Exception as error:
        return failure_text(error)


def _test(cell: Cell, fitted: Fitted, split: Split, training: Duration) -> Row:
    data = cell.data
    scored, testing = _timed(lambda: score(fitted, data.take(split.test), data.take(split.train)))
    return cell.scoring.values(fitted, Evaluation([scored]), len(split.train), training, testing)


def _timed(work: Callable[[], Result]) -> tuple[Result, Duration]:
    clock, processor = time.perf_counter(), time.thread_time()
    result = work()
    return result, Duration(time.perf_counter() - clock, time.thread_time() - processor)
