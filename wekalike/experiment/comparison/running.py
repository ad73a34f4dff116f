"""`compare` and `load_comparison`."""

import contextlib
import errno
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from wekalike.data import Dataset
from wekalike.discovery import dropins
from wekalike.errors import OptionError, WekalikeError
from wekalike.evaluation.folding import Folding
from wekalike.evaluation.folds import check_percentage
from wekalike.evaluation.metrics import METRICS
from wekalike.experiment.comparison import inputs
from wekalike.experiment.comparison.comparison import Comparison
from wekalike.experiment.comparison.folder import DERIVED_FILES, REPORT, ResultsFolder
from wekalike.experiment.comparison.inputs import DataLike, PerSet, SchemeLike, Several
from wekalike.experiment.comparison.metrics import metric_column
from wekalike.experiment.comparison.plan import (
    KEY_LENGTH,
    CellIndex,
    Plan,
    PlannedData,
    PlannedScheme,
)
from wekalike.experiment.comparison.reading import read_sets
from wekalike.experiment.comparison.refusals import find_refusals
from wekalike.experiment.comparison.run_results import RunResults
from wekalike.experiment.comparison.table import check_alpha, find_base
from wekalike.experiment.designs import CrossValidation, Design, RandomSplit
from wekalike.experiment.fingerprints import data_fingerprint, digest, scheme_fingerprint
from wekalike.experiment.grid import (
    Cell,
    RunOutcome,
    check_size,
    plan_tasks,
    run_by_run,
    run_on_threads,
)
from wekalike.experiment.processes import run_on_processes, suits_processes
from wekalike.experiment.results import scheme_keys
from wekalike.experiment.scores import ADDED_COLUMNS, MEASURE_PREFIX, Scoring
from wekalike.files import PathLike, declare_files
from wekalike.guard import FileUse
from wekalike.learners.classifier import Classifier
from wekalike.roles.options import Roles
from wekalike.roles.text import roles_text
from wekalike.scheme.paths import file_uses

_DEFAULT_RUNS, _DEFAULT_FOLDS = 10, 10


def compare(
    schemes: Several[SchemeLike],
    data: Several[DataLike],
    *,
    out: PathLike | None = None,
    runs: int | None = None,
    folds: int | None = None,
    split: float | None = None,
    group: str | None = None,
    time: str | None = None,
    target: PerSet = None,
    roles: Roles | None = None,
    metric: str | None = None,
    positive: PerSet = None,
    base: int | str | None = None,
    alpha: float = 0.05,
    scheduler: str | None = None,
    report: bool = True,
) -> Comparison:
    """Run each scheme on each data set, on the folds that WEKA's Experimenter draws.

    Schemes are objects or option strings, and data sets are objects, frames, paths or patterns such
    as `data/*.arff`; a dict names them. Each of 10 `runs` is a cross-validation (10 `folds`), or
    else a random split that trains on `split` percent. Folds may keep the rows of a `group` column
    together, or follow a `time` column in a single run. `target` is the class, as for `-c`, and
    `positive` a label; each may be a dict by data set. `roles` hold for the sets that have those
    columns. The folder `out` keeps each run as it finishes, and a later call goes on from there.
    `scheduler` is the address of a Dask cluster.
    A scheme that fails on a data set raises nothing: see `Comparison.failures`.
    """
    folding = Folding(group, time)
    runs = _run_count(runs, folding)
    design = _design(folds, split, folding)
    check_alpha(alpha)
    dropins.forget_edited()
    named_schemes = inputs.named_schemes(schemes)
    sources = inputs.named_sources(data)
    sets = read_sets(sources, target, roles, list(named_schemes.values()), folding)
    _declare_files(named_schemes.values(), sources.values(), out)
    check_size(len(named_schemes) * len(sets), runs, design)
    positives = inputs.positive_labels(sets, positive)
    plan = _plan(named_schemes, sets, positives, design, runs, is_kept=out is not None)
    find_base(plan, base)
    cells = _cells(plan, list(named_schemes.values()), list(sets.values()))
    _check_metric(metric, plan)
    refusals = find_refusals(plan, cells)
    if out is None:
        results = _complete(RunResults(plan), cells, refusals, None, scheduler)
        return Comparison(results, metric, base, alpha)
    folder = ResultsFolder(out)
    with _advice_on_full_disk(folder.path), folder.claimed_for(plan):
        results = _complete(folder.read(plan), cells, refusals, folder, scheduler)
        folder.join(results)
        comparison = Comparison(results, metric, base, alpha)
        if report:
            comparison.write_report(folder.path / REPORT)
    return comparison


def load_comparison(out: PathLike) -> Comparison:
    """What a results folder holds, from this or any earlier release. Nothing is run or changed."""
    folder = ResultsFolder(out)
    return Comparison(folder.read(folder.read_plan()))


def _declare_files(
    schemes: Iterable[Classifier], sources: Iterable[DataLike], out: PathLike | None
) -> None:
    derived = [] if out is None else [Path(out, name) for name in DERIVED_FILES]
    declare_files(
        [FileUse(source, "-t") for source in sources if isinstance(source, str | os.PathLike)]
        + [use for scheme in schemes for use in file_uses(scheme)]
        + [FileUse(path, "--out", is_output=True) for path in derived if path.exists()]
    )


def _run_count(runs: int | None, folding: Folding) -> int:
    if runs is None:
        return _DEFAULT_RUNS if folding.time is None else 1
    if runs != 1 and folding.time is not None:
        raise OptionError("Folds in order of time are the same in every run, so there is only one.")
    return _count(runs, "runs", 1)


def _count(count: int, name: str, least: int) -> int:
    if count % 1:
        raise OptionError(f"The number of {name} must be whole, not {count}.")
    if not least <= count < 2**31:
        raise OptionError(
            f"There must be {least} or more {name}, and fewer than 2^31, not {count}."
        )
    return int(count)


def _design(folds: int | None, split: float | None, folding: Folding) -> Design:
    if split is None:
        count = _DEFAULT_FOLDS if folds is None else _count(folds, "folds", 2)
        return CrossValidation(count, folding)
    if folding:
        raise OptionError("A group or time column needs folds, and not a split.")
    if folds is not None:
        raise OptionError("Give either folds or a split.")
    check_percentage(split)
    return RandomSplit(float(split))


def _plan(
    schemes: dict[str, Classifier],
    sets: dict[str, Dataset],
    positives: dict[str, str | None],
    design: Design,
    runs: int,
    *,
    is_kept: bool,
) -> Plan:
    def keys(name: str, data: Dataset) -> list[str]:
        common = (name, data_fingerprint(data), asdict(design), positives[name])
        return [
            digest(*common, scheme_fingerprint(scheme, data.header.relation))[:KEY_LENGTH]
            for scheme in schemes.values()
        ]

    def planned(name: str, data: Dataset) -> PlannedData:
        cells = keys(name, data) if is_kept else []  # They only name files.
        nominal, positive = data.header.class_attribute.is_nominal, positives[name]
        added, roles = _added_columns(data, positive), roles_text(data.header)
        return PlannedData(name, nominal, cells, len(data), positive, added, roles)

    labelled = [PlannedScheme(label, scheme_keys(scheme)) for label, scheme in schemes.items()]
    data = [planned(name, data) for name, data in sets.items()]
    return Plan(design, runs, labelled, data, has_checksums=True)


def _cells(plan: Plan, schemes: list[Classifier], sets: list[Dataset]) -> dict[Cell, CellIndex]:
    scorings = list(map(_scoring, plan.data, sets))

    def cell(place: CellIndex) -> Cell:
        name, scoring = plan.data[place.data].name, scorings[place.data]
        return Cell(schemes[place.scheme], sets[place.data], name, plan.design, scoring)

    return {cell(place): place for place in sorted(plan.places)}


def _added_columns(data: Dataset, positive: str | None) -> list[str]:
    return [
        column
        for name, column in ADDED_COLUMNS.items()
        if METRICS[name].suits(data.header)
        and (positive is not None or not METRICS[name].has_positive)
    ]


def _scoring(planned: PlannedData, data: Dataset) -> Scoring:
    names = (name for name, column in ADDED_COLUMNS.items() if column in planned.added_columns)
    added = tuple(METRICS[name].on(data, planned.positive) for name in names)
    return Scoring(planned.nominal, scores_unpredicted=True, added=added)


def _check_metric(metric: str | None, plan: Plan) -> None:
    if metric is not None and not metric.startswith(MEASURE_PREFIX):  # Only models know those.
        for data in plan.data:
            metric_column(metric, data, plan.common_columns())


def _complete(
    results: RunResults,
    cells: dict[Cell, CellIndex],
    refusals: dict[Cell, str],
    folder: ResultsFolder | None,
    scheduler: str | None,
) -> RunResults:
    def keep(cell: Cell, outcome: RunOutcome) -> None:
        results.add(cells[cell], outcome)
        if folder is not None:
            folder.keep(results, cells[cell], outcome.run)

    for cell, refusal in refusals.items():
        for run in results.missing_runs(cells[cell])[:1]:
            keep(cell, RunOutcome(run, failure=refusal))
    tasks = run_by_run(
        task
        for cell, place in cells.items()
        if cell not in refusals
        for task in plan_tasks(cell, results.missing_runs(place))
    )
    if scheduler is None and suits_processes(tasks):
        run_on_processes(tasks, keep)
    elif scheduler is None:
        run_on_threads(tasks, keep, give_up_cells=True)
    elif tasks:
        from wekalike.experiment.cluster import run_on_cluster

        run_on_cluster(scheduler, tasks, keep)
    return results


@contextlib.contextmanager
def _advice_on_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise WekalikeError(
            f"{error.filename or folder}: {error.strerror}. Finished runs are kept: "
            "make room, and the same command goes on from there."
        ) from None
