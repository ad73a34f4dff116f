"""Fitting 100 trees on one thread, beside scikit-learn and, if installed, scikit-learn-intelex.

    python -m benchmarks.forest_peers DATA_FOLDER

Each figure is the least CPU time of a few rounds, in which the programs take turns. A fit that
works on a second thread stops the benchmark.
"""

import functools
import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import print_head, table_row
from wekalike.data import Dataset
from wekalike.formats import read_data
from wekalike.learners.classifier import Classifier
from wekalike.parallel import set_threads

SETS = ["letter", "waveform5000", "spambase"]
PEERS = {"scikit-learn": "sklearn", "scikit-learn-intelex": "sklearnex"}
TREES = 100
ROUNDS = 3


def our_seconds(data: Dataset) -> float:
    forest = Classifier.from_spec(f"RandomForest -I {TREES}")
    # Each fit gets a table of its own, so that it pays for ranking the columns.
    return _seconds("wekalike", functools.partial(forest.fit, data.compacted()))


def peer_seconds(package: str, data: Dataset) -> float:
    ensemble = importlib.import_module(f"{package}.ensemble")
    forest = ensemble.RandomForestClassifier(n_estimators=TREES, n_jobs=1, random_state=1)
    return _seconds(package, functools.partial(forest.fit, data.x, data.y))


def _seconds(name: str, fit: Callable[[], object]) -> float:
    process_start, thread_start = time.process_time(), time.thread_time()
    fit()
    seconds = time.thread_time() - thread_start
    if time.process_time() - process_start > 1.05 * seconds:
        sys.exit(f"{name} worked on more than one thread. Set OPENBLAS_NUM_THREADS=1.")
    return seconds


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    set_threads(1)
    peers = {name: package for name, package in PEERS.items() if importlib.util.find_spec(package)}
    print_head("Data", "wekalike, s", *(f"{name}, s (ratio)" for name in peers))
    for name in SETS:
        data = read_data(Path(sys.argv[1], f"{name}.arff")).with_class(-1)
        rounds = [
            [our_seconds(data), *(peer_seconds(package, data) for package in peers.values())]
            for _ in range(ROUNDS)
        ]
        ours, *theirs = map(min, zip(*rounds, strict=True))
        cells = (f"{seconds:.2f} ({seconds / ours:.1f})" for seconds in theirs)
        print(table_row(name, f"{ours:.3f}", *cells), flush=True)


if __name__ == "__main__":
    main()
