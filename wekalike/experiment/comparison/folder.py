"""The folder in which a comparison keeps its results (docs/experiments.md).

Each finished run is one file, written whole or not at all, and named after a digest of all that it
depends on. Everything else in the folder can be made again from those files.
"""

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from wekalike.errors import OptionError, WekalikeError, warn
from wekalike.experiment.comparison.plan import KEY_LENGTH, CellIndex, Plan, parse_plan
from wekalike.experiment.comparison.run_files import parse_run, rows_text, run_text
from wekalike.experiment.comparison.run_results import RunResults
from wekalike.experiment.results import results_dataset
from wekalike.experiment.scores import Row
from wekalike.files import PathLike, write_text
from wekalike.formats import write_data
from wekalike.guard import declare_own_folder

MANIFEST, REPORT = "comparison.json", "report.html"
_CSV, _ARFF, _RUNS, _SUPERSEDED = "results.csv", "results.arff", "runs", "superseded"
_FAILED = "failed"
DERIVED_FILES = (_CSV, _ARFF, REPORT)

_RUN_FILE = re.compile(rf"[0-9a-f]{{{KEY_LENGTH}}}-run\d+\.csv")
_FAILURE_FILES = "[0-9a-f]" * KEY_LENGTH + "-run*.txt"
_ALL_DIGITS = 40  # so that WEKA's tester sees the very numbers that our table is made from
_SHORTEST_PAUSE = 2.0  # seconds between two rewritings of the joined results
_PAUSE_PER_SECOND_SPENT = 50


class ResultsFolder:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._next_joining = 0.0

    def read_plan(self) -> Plan:
        manifest = self.path / MANIFEST
        if not manifest.is_file():
            raise OptionError(f"{self.path} holds no comparison. Name the data and the schemes.")
        return parse_plan(manifest.read_bytes(), str(manifest))

    def read(self, plan: Plan) -> RunResults:
        """Every run of the plan that has a whole file, and why others failed."""
        results = RunResults(plan)
        present = set(_run_files(self.path / _RUNS))
        failed = {path.stem: path for path in (self.path / _FAILED).glob(_FAILURE_FILES)}
        for place in plan.places:
            for run in plan.runs:
                name = _run_file(plan, place, run)
                if name in present and (rows := self._read_run(plan, place, run)):
                    results.finished[place, run] = rows
                elif path := failed.get(plan.run_name(place, run)):
                    results.failed[place, run] = path.read_text("utf-8", "replace").strip()
        return results

    @contextlib.contextmanager
    def claimed_for(self, plan: Plan) -> Iterator[None]:
        """Make the folder this plan's, and keep other comparisons out of it meanwhile."""
        if self.path.exists() and not self.path.is_dir():
            raise OptionError(f"{self.path} is a file. Name a folder for the results.")
        self.path.mkdir(parents=True, exist_ok=True)
        declare_own_folder(self.path)
        with _locked(self.path):
            if self._earlier_plan() != plan:
                for name in DERIVED_FILES:
                    (self.path / name).unlink(missing_ok=True)
                write_text(self.path / MANIFEST, plan.to_json())
            (self.path / _RUNS).mkdir(exist_ok=True)
            self._remove_drafts()
            self._sort_runs(plan)
            for failure in (self.path / _FAILED).glob(_FAILURE_FILES):  # They are tried again.
                failure.unlink()
            yield

    def keep(self, results: RunResults, place: CellIndex, run: int) -> None:
        plan = results.plan
        if failure := results.failed.get((place, run)):
            (self.path / _FAILED).mkdir(exist_ok=True)
            write_text(self.path / _FAILED / f"{plan.run_name(place, run)}.txt", f"{failure}\n")
            return
        path = self.path / _RUNS / _run_file(plan, place, run)
        write_text(path, run_text(results.finished[place, run], plan, place, run))
        if time.monotonic() >= self._next_joining:
            self.join(results)

    def join(self, results: RunResults) -> None:
        """Write all rows so far as one CSV file and one ARFF file."""
        started = time.thread_time()
        columns, rows = results.table()
        write_text(self.path / _CSV, rows_text(columns, rows))
        write_data(results_dataset(columns, rows), self.path / _ARFF, decimals=_ALL_DIGITS)
        pause = _PAUSE_PER_SECOND_SPENT * (time.thread_time() - started)
        self._next_joining = time.monotonic() + max(_SHORTEST_PAUSE, pause)

    def _earlier_plan(self) -> Plan | None:
        if (self.path / MANIFEST).exists():
            return self.read_plan()
        if not any(_run_files(self.path / _RUNS)):
            for name in DERIVED_FILES:
                if (self.path / name).exists():
                    raise OptionError(
                        f"{self.path / name} is not from a comparison, and would be replaced. "
                        "Name another folder."
                    )
        return None

    def _remove_drafts(self) -> None:
        """A killed process leaves the file that it was writing."""
        for name in (MANIFEST, *DERIVED_FILES):
            for draft in self.path.glob(f".{name}.*.part"):
                draft.unlink()
        for draft in (self.path / _RUNS).glob(".*-run*.csv.*.part"):
            draft.unlink()

    def _sort_runs(self, plan: Plan) -> None:
        """Leave only this plan's runs in `runs`. The others are kept, in case they come back."""
        current, superseded = self.path / _RUNS, self.path / _SUPERSEDED
        wanted = {_run_file(plan, place, run) for place in plan.places for run in plan.runs}
        for name in wanted.intersection(_run_files(superseded)):
            (superseded / name).replace(current / name)
        if outdated := set(_run_files(current)) - wanted:
            superseded.mkdir(exist_ok=True)
            for name in outdated:
                (current / name).replace(superseded / name)
            warn(f"{len(outdated)} runs had other data, options or code, and are in {superseded}.")

    def _read_run(self, plan: Plan, place: CellIndex, run: int) -> list[Row] | None:
        path = self.path / _RUNS / _run_file(plan, place, run)
        try:
            return parse_run(path.read_bytes().decode(), plan, place, run)
        except ValueError:
            warn(f"{path} is damaged or altered, so its run does not count as finished.")
            return None


def _run_file(plan: Plan, place: CellIndex, run: int) -> str:
    return f"{plan.run_name(place, run)}.csv"


def _run_files(folder: Path) -> Iterator[str]:
    return (path.name for path in folder.glob("*.csv") if _RUN_FILE.fullmatch(path.name))


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    busy = WekalikeError(f"Another comparison is at work in {folder}.")
    if sys.platform == "win32":
        import filelock

        try:
            lock = filelock.FileLock(folder / ".lock").acquire(blocking=False)
        except filelock.Timeout:
            raise busy from None
        with lock:
            yield
        return
    import fcntl  # It locks the folder itself, and so leaves no file behind.

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise busy from None
        except OSError:
            pass  # Some network file systems have no locks.
        yield
    finally:
        os.close(descriptor)
