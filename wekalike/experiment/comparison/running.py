"""`compare` and `load_comparison`."""

import contextlib
import errno
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from wekalike.data import Dataset
from wekalike.discovery import dropins
from wekalike.errors import OptionError, WekalikeError
from wekalike.evaluation.folds import check_percentage
from wekalike.experiment.comparison import inputs
from wekalike.experiment.comparison.collected import Collected
from wekalike.experiment.comparison.comparison import Comparison
from wekalike.experiment.comparison.folder import DERIVED_FILES, REPORT, ResultsFolder
from wekalike.experiment.comparison.inputs import DataLike, SchemeLike, Several
from wekalike.experiment.comparison.metrics import metric_column
from wekalike.experiment.comparison.plan import KEY_LENGTH, Place, Plan, PlannedData, PlannedScheme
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
from wekalike.experiment.results import all_columns, scheme_keys
from wekalike.experiment.scores import MEASURE_PREFIX, Scoring
from wekalike.files import PathLike, declare_files
from wekalike.guard import FileUse
from wekalike.learners.classifier import Classifier
from wekalike.scheme.paths import file_uses

_DEFAULT_FOLDS = 10


def compare(
    schemes: Several[SchemeLike],
    data: Several[DataLike],
    *,
    out: PathLike | None = None,
    runs: int = 10,
    folds: int | None = None,
    split: float | None = None,
    target: str | None = None,
    metric: str | None = None,
    base: int | str | None = None,
    alpha: float = 0.05,
    scheduler: str | None = None,
    report: bool = True,
) -> Comparison:
    """Run each scheme on each data set, on the folds that WEKA's Experimenter draws.

    Schemes are objects or option strings, and data sets are objects or paths; a dict names them.
    A run is a cross-validation (10 `folds`), or else a random split that trains on `split` percent.
    `target` is the class, as for `-c`. The folder `out` keeps each run as it finishes, and a later
    call goes on from there. `scheduler` is the address of a Dask cluster. A scheme that fails on a
    data set raises nothing: see `Comparison.failures`.
    """
    design = _design(runs, folds, split)
    check_alpha(alpha)
    dropins.forget_edited()
    named_schemes = inputs.named_schemes(schemes)
    sources = inputs.data_sources(data)
    named_data = inputs.named_data(data if isinstance(data, Mapping) else sources, target)
    _declare_files(named_schemes.values(), sources, out)
    check_size(len(named_schemes) * len(named_data), runs, design)
    plan = _plan(named_schemes, named_data, design, int(runs), is_kept=out is not None)
    find_base(plan, base)
    if metric is not None and not metric.startswith(MEASURE_PREFIX):
        metric_column(metric, all_columns(map(plan.columns, range(len(plan.data)))))
    cells = _cells(plan, list(named_schemes.values()), list(named_data.values()))
    if out is None:
        return Comparison(_complete(Collected(plan), cells, None, scheduler), metric, base, alpha)
    folder = ResultsFolder(out)
    with _advice_on_full_disk(folder.path), folder.claimed_for(plan):
        collected = _complete(folder.read(plan), cells, folder, scheduler)
        folder.join(collected)
        comparison = Comparison(collected, metric, base, alpha)
        if report:
            comparison.write_report(folder.path / REPORT)
    return comparison


def load_comparison(out: PathLike) -> Comparison:
    """What a results folder holds, from this or any earlier release. Nothing is run or changed."""
    folder = ResultsFolder(out)
    return Comparison(folder.read(folder.read_plan()))


def _declare_files(
    schemes: Iterable[Classifier], sources: Iterable[PathLike | Dataset], out: PathLike | None
) -> None:
    derived = [] if out is None else [Path(out, name) for name in DERIVED_FILES]
    declare_files(
        [FileUse(source, "-t") for source in sources if not isinstance(source, Dataset)]
        + [use for scheme in schemes for use in file_uses(scheme)]
        + [FileUse(path, "--out", is_output=True) for path in derived if path.exists()]
    )


def _design(runs: int, folds: int | None, split: float | None) -> Design:
    for name, count in (("runs", runs), ("folds", folds or 0)):
        if count % 1:
            raise OptionError(f"The number of {name} must be whole, not {count}.")
    if not 1 <= runs < 2**31:
        raise OptionError(f"There must be 1 or more runs, and fewer than 2^31, not {runs}.")
    if split is None:
        folds = _DEFAULT_FOLDS if folds is None else folds
        if not 2 <= folds < 2**31:
            raise OptionError(f"There must be 2 or more folds, and fewer than 2^31, not {folds}.")
        return CrossValidation(int(folds))
    if folds is not None:
        raise OptionError("Give either folds or a split.")
    check_percentage(split)
    return RandomSplit(float(split))


def _plan(
    schemes: dict[str, Classifier],
    sets: dict[str, Dataset],
    design: Design,
    runs: int,
    *,
    is_kept: bool,
) -> Plan:
    def keys(name: str, data: Dataset) -> list[str]:
        common = (name, data_fingerprint(data), asdict(design))
        return [
            digest(*common, scheme_fingerprint(scheme, data.header.relation))[:KEY_LENGTH]
            for scheme in schemes.values()
        ]

    def planned(name: str, data: Dataset) -> PlannedData:
        cells = keys(name, data) if is_kept else []  # They only name files.
        return PlannedData(name, data.header.class_attribute.is_nominal, cells, len(data))

    labelled = [PlannedScheme(label, scheme_keys(scheme)) for label, scheme in schemes.items()]
    data = [planned(name, data) for name, data in sets.items()]
    return Plan(design, runs, labelled, data, has_checksums=True)


def _cells(plan: Plan, schemes: list[Classifier], sets: list[Dataset]) -> dict[Cell, Place]:
    def cell(place: Place) -> Cell:
        planned = plan.data[place.data]
        scoring = Scoring(planned.nominal, scores_unpredicted=True)
        return Cell(schemes[place.scheme], sets[place.data], planned.name, plan.design, scoring)

    return {cell(place): place for place in sorted(plan.places)}


def _complete(
    collected: Collected,
    cells: dict[Cell, Place],
    folder: ResultsFolder | None,
    scheduler: str | None,
) -> Collected:
    def keep(cell: Cell, outcome: RunOutcome) -> None:
        collected.add(cells[cell], outcome)
        if folder is not None:
            folder.keep(collected, cells[cell], outcome.run)

    tasks = run_by_run(
        task
        for cell, place in cells.items()
        for task in plan_tasks(cell, collected.missing_runs(place))
    )
    if scheduler is None:
        run_on_threads(tasks, keep, give_up_cells=True)
    elif tasks:
        from wekalike.experiment.cluster import run_on_cluster

        run_on_cluster(scheduler, tasks, keep)
    return collected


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
