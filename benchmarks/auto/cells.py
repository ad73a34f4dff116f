"""One method on one fold, kept on disk once it has finished."""

import functools
import hashlib
import importlib.metadata
import inspect
import json
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.auto import methods
from wekalike import __version__
from wekalike.classifiers import Auto, GradientBoostedTrees
from wekalike.data import Dataset
from wekalike.evaluation.metrics import choose_scorer


class Cell(NamedTuple):
    score: float  # Accuracy or relative squared error, in percent.
    brier: float
    seconds: float  # of CPU


def cell(cache: Path, method: str, training: Dataset, test: Dataset, *, runs: bool) -> Cell | None:
    """Unless it `runs`, a cell that the cache lacks is None."""
    digest = hashlib.sha256(_version(method).encode())
    for rows in (training, test):
        digest.update(np.ascontiguousarray(rows.values))
    path = cache / f"{method}-{digest.hexdigest()[:24]}.json"
    if path.exists():
        return Cell(*json.loads(path.read_text()))
    if not runs:
        return None
    ours = cell(cache, methods.AUTO, training, test, runs=True) if method == methods.FLAML else None
    if method in methods.PEERS:
        importlib.import_module(method.lower())  # So that the import is not timed.
    start = time.process_time()
    distribution = methods.predictions(method, training, test, ours.seconds if ours else 0)
    result = _scored(distribution, training, test, time.process_time() - start)
    cache.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(result))
    return result


def _scored(distribution: np.ndarray, training: Dataset, test: Dataset, seconds: float) -> Cell:
    if test.header.classes:
        accuracy, brier = (
            choose_scorer(test, metric)(test.targets, test.weights, distribution)
            for metric in ("accuracy", "brier")
        )
        return Cell(100 * accuracy, brier, seconds)
    ours, plain = (
        np.square(guess - test.targets).sum()
        for guess in (distribution[:, 0], training.targets.mean())
    )
    return Cell(100 * ours / plain, 0, seconds)


@functools.cache
def _version(method: str) -> str:
    """A peer's release, and the source of Auto and the boosted trees for all that hang on them."""
    if method == methods.FOREST:
        return __version__
    release = importlib.metadata.version(method) if method in methods.PEERS else __version__
    if method in methods.PEERS and method != methods.FLAML:
        return release
    auto, boosting = (Path(inspect.getfile(each)) for each in (Auto, GradientBoostedTrees))
    parts = [*auto.parent.glob("_auto/*.py"), *boosting.parent.glob("_gradient_boosting/*.py*")]
    return release + "".join(path.read_text() for path in (auto, boosting, *sorted(parts)))
