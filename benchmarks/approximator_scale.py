"""How the default recipe's CPU time grows with the real rows (docs/approximator.md).

    python -m benchmarks.approximator_scale [ROWS...]

One small forest teaches at every size, so that labelling a row always costs the same.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.measure import print_head, table_row
from benchmarks.scale import write_rows
from wekalike.data import Dataset
from wekalike.formats import read_data
from wekalike.java.random import Random
from wekalike.learners.classifier import Fitted
from wekalike_plugins.classifiers.meta._approximator.default_recipe import usual_row_count
from wekalike_plugins.classifiers.meta._approximator.examples import make_examples
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.classifiers.trees.random_forest import RandomForest
from wekalike_plugins.common.network.piecewise import piecewise_scaling

TEACHER_ROWS = 10_000


def sampling_seconds(forest: Fitted, data: Dataset) -> float:
    """Finding the neighbours, and drawing and labelling the synthetic rows."""
    teacher = Teacher(forest, by_votes=False, scalar=False)
    started = time.process_time()
    make_examples(teacher, data, piecewise_scaling(data), usual_row_count(data), Random(1))
    return time.process_time() - started


def student_seconds(forest: Fitted, data: Dataset) -> float:
    """Sampling, and training one size of network."""
    started = time.process_time()
    Approximator(hidden_units=32).student_of(forest, data)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the default recipe on generated rows.")
    parser.add_argument("rows", type=int, nargs="*", default=[100_000, 300_000, 1_000_000])
    sizes = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder:
        write_rows(Path(folder, "rows.arff"), max(sizes), seed=1)
        every_row = read_data(Path(folder, "rows.arff")).with_class(-1)
    forest = RandomForest(iterations=10).fit(every_row.take(slice(TEACHER_ROWS)))
    print_head("Real rows", "Sampling, s", "Sampling and training 32 units, s")
    for rows in sizes:
        data = every_row.take(slice(rows)).compacted()
        seconds = sampling_seconds(forest, data), student_seconds(forest, data)
        print(table_row(f"{len(data):,}", *(f"{each:.1f}" for each in seconds)), flush=True)


if __name__ == "__main__":
    main()
