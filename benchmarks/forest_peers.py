"""Fitting 100 trees on one thread, beside scikit-learn and, if installed, scikit-learn-intelex.

python -m benchmarks.forest_peers DATA_FOLDER
"""

import functools
import importlib
import importlib.util
import sys
import timeit
from pathlib import Path

from benchmarks.measure import print_head, table_row
from wekalike.data import Dataset
from wekalike.formats import read_data
from wekalike.parallel import set_threads
from wekalike.scheme.classifier import Classifier

SETS = ["letter", "waveform5000", "spambase"]
PEERS = {"scikit-learn": "sklearn", "scikit-learn-intelex": "sklearnex"}


def our_seconds(data: Dataset) -> float:
    forest = Classifier.from_spec("RandomForest -I 100")
    # Each fit gets a table of its own, so that it pays for ranking the columns.
    return min(timeit.repeat(lambda: forest.fit(data.compacted()), number=1, repeat=5))


def peer_seconds(package: str, data: Dataset) -> float:
    ensemble = importlib.import_module(f"{package}.ensemble")
    forest = ensemble.RandomForestClassifier(n_estimators=100, n_jobs=1, random_state=1)
    return min(timeit.repeat(functools.partial(forest.fit, data.x, data.y), number=1, repeat=3))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    set_threads(1)
    peers = {name: package for name, package in PEERS.items() if importlib.util.find_spec(package)}
    print_head("Data", "wekalike, s", *(f"{name}, s (ratio)" for name in peers))
    for name in SETS:
        data = read_data(Path(sys.argv[1], f"{name}.arff")).with_class(-1)
        ours = our_seconds(data)
        theirs = (peer_seconds(package, data) for package in peers.values())
        cells = (f"{seconds:.2f} ({seconds / ours:.1f})" for seconds in theirs)
        print(table_row(name, f"{ours:.3f}", *cells), flush=True)


if __name__ == "__main__":
    main()
