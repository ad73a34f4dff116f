"""The study's runs: random samples of each data set, on which the ensembles are scored."""

import math
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from dataclasses import dataclass
from typing import cast

import numpy as np

from wekalike.data import Dataset
from wekalike.ensembles.averaging import AveragedModel
from wekalike.errors import WekalikeError
from wekalike.evaluation.folds import cross_validation_splits
from wekalike.java.arithmetic import divide, total
from wekalike.java.random import Random
from wekalike.java.text import java_hash
from wekalike.learners.model import predictions_from
from wekalike.parallel import set_threads
from wekalike.progress import report_progress
from wekalike_plugins.classifiers.meta.ada_boost_m1 import BoostedModel
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    ENSEMBLES,
    FOLDS,
    FULL_SIZE,
    MetaAttributes,
    ensembles,
    meta_attributes,
)

SIZES = (6, 12, 24, 48, FULL_SIZE)
FEWEST_SAMPLE_ROWS, MOST_SAMPLE_ROWS = 100, 200


@dataclass(frozen=True)
class Sample:
    data_set: str
    number: int
    data: Dataset
    seed: int


@dataclass(frozen=True)
class Run:
    """One sample at one size of ensemble."""

    data_set: str
    sample: int
    trees: int
    attributes: MetaAttributes
    accuracy: dict[str, float]  # By ensemble, in percent, pooled over the folds.

    def winner(self, among: Sequence[str] = ENSEMBLES) -> str | None:
        """None if first place is tied."""
        first, second, *_ = sorted(among, key=lambda name: -self.accuracy[name])
        return first if self.accuracy[first] > self.accuracy[second] else None


def draw_samples(name: str, data: Dataset, count: int, seed: int) -> Iterator[Sample]:
    """100 to 200 rows and half to all of the features each, whatever other sets take part."""
    random = Random(java_hash(name) + seed)
    features = data.header.feature_indices
    fewest_rows, most_rows = min(FEWEST_SAMPLE_ROWS, len(data)), min(MOST_SAMPLE_ROWS, len(data))
    for number in range(1, count + 1):
        row_count = _between(random, fewest_rows, most_rows)
        feature_count = _between(random, math.ceil(len(features) / 2), len(features))
        rows = random.permutation(len(data))[:row_count]
        columns = [*sorted(random.shuffled(features)[:feature_count]), data.header.class_position]
        yield Sample(name, number, data.take(rows).select(columns).compacted(), random.next_int())


def run_samples(samples: Sequence[Sample], processes: int = 1) -> list[Run]:
    """The trees are so small that Python's share of the work leaves threads nothing to gain."""
    if processes == 1:
        return _gather(map(sample_runs, samples), len(samples))
    workers = min(processes, len(samples))
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        futures = [pool.submit(sample_runs, sample) for sample in samples]
        return _gather((future.result() for future in futures), len(samples))
    except BrokenProcessPool:
        raise WekalikeError(
            "A worker process of the study has died, perhaps for lack of memory. "
            "Run it again, with --threads 1 if need be."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def sample_runs(sample: Sample) -> list[Run]:
    """One run for each size. The smaller ensembles are the first members of the largest."""
    data = sample.data
    splits = cross_validation_splits(data, FOLDS, Random(sample.seed))
    accuracy = {}
    for name, scheme in ensembles(FULL_SIZE, sample.seed).items():
        labels = np.empty((len(SIZES), len(data)))
        for split in splits:
            model = cast(AveragedModel | BoostedModel, scheme.fit(data.take(split.train)).model)
            outputs = model.distributions_by_size(data.take(split.test).blanked(), SIZES)
            labels[:, split.test] = [predictions_from(each, data.header) for each in outputs]
        accuracy[name] = [
            divide(100 * total(data.weights[hits]), total(data.weights))
            for hits in labels == data.targets
        ]
    attributes = meta_attributes(data, sample.seed)
    return [
        Run(
            sample.data_set,
            sample.number,
            trees,
            attributes,
            {name: by_size[place] for name, by_size in accuracy.items()},
        )
        for place, trees in enumerate(SIZES)
    ]


def _between(random: Random, lowest: int, highest: int) -> int:
    return lowest + random.next_below(highest - lowest + 1)


def _start_worker() -> None:
    set_threads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends the pool.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """If the parent is killed, nobody else tells a worker to stop waiting."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _gather(results: Iterable[list[Run]], count: int) -> list[Run]:
    runs = []
    for done, some in enumerate(results, 1):
        runs += some
        report_progress(done / count)
    return runs
