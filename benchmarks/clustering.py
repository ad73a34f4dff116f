"""Clusterers beside WEKA, and a round of k-means beside scikit-learn's.

    WEKA="java -cp weka.jar" python -m benchmarks.clustering DATA_FOLDER

WEKA is timed as a whole command, with its report compared. The sets lose their class, and segment
its constant third attribute, on which WEKA's sums cancel. The rounds are timed in this process on
one thread: the processor time of a whole fit from random rows, over its number of rounds.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

import wekalike
from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from tools.programs import difference, weka_command
from wekalike.arrays import Floats
from wekalike.clusterers import SimpleKMeans

COMMANDS = [
    "SimpleKMeans -t letter.arff -N 26",
    "EM -t segment.arff -max 10",
]
ROUNDS = 50


def compare_commands(letter: wekalike.Dataset, segment: wekalike.Dataset) -> None:
    print_head("Command", "WEKA, s", "wekalike, s", "Ratio")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in ("letter.arff", letter), ("segment.arff", segment):
            varying = np.flatnonzero(np.ptp(data.with_class(-1).x, axis=0))
            wekalike.write_data(data.select(varying), folder / file)
        for line in COMMANDS:
            words = f"weka.clusterers.{line}".split()
            weka, ours = (measure([*each, *words], folder) for each in (weka_command(), WEKALIKE))
            if diff := difference(weka.output, ours.output):
                sys.exit(f"{line} does not print WEKA's report:\n{diff}")
            seconds = f"{weka.seconds:.2f}", f"{ours.seconds:.2f}"
            print(
                table_row(f"`{line}`", *seconds, f"{weka.seconds / ours.seconds:.1f}"), flush=True
            )


def milliseconds_per_round(fit: Callable[[], float]) -> float:
    """The best of three fits, each of which returns its number of rounds."""
    times = []
    for _ in range(3):
        started = time.process_time()
        rounds = fit()
        times.append((time.process_time() - started) / rounds)
    return 1000 * min(times)


def compare_rounds(name: str, cells: Floats, clusters: int) -> None:
    cells = (cells - cells.min(axis=0)) / np.ptp(cells, axis=0)
    peer = KMeans(clusters, init="random", n_init=1, max_iter=ROUNDS, tol=0, random_state=1)
    scheme = SimpleKMeans(clusters=clusters, iterations=ROUNDS)
    theirs = milliseconds_per_round(lambda: peer.fit(cells).n_iter_)
    ours = milliseconds_per_round(lambda: scheme.fit(cells).measures()["Iterations"])
    figures = f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}"
    print(table_row(f"{name}, {len(cells):,} x {cells.shape[1]}", clusters, *figures), flush=True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    letter, segment = (
        wekalike.read_data(Path(sys.argv[1], f"{name}.arff")) for name in ("letter", "segment")
    )
    compare_commands(letter, segment)
    print()
    print_head("Data", "Clusters", "scikit-learn, ms", "wekalike, ms", "Ratio")
    wekalike.set_threads(1)
    random = np.random.default_rng(1)
    with threadpool_limits(1):
        compare_rounds("letter", letter.with_class(-1).x, 26)
        compare_rounds("uniform", random.random((200_000, 8)), 8)
        compare_rounds("uniform", random.random((20_000, 100)), 100)


if __name__ == "__main__":
    main()
