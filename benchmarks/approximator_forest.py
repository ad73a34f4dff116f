"""How closely a student follows a 100-tree RandomForest (docs/approximator.md).

    python -m benchmarks.approximator_forest FOLDER [SET...]

FOLDER holds the sets as NAME.arff, class last. All are in the UCI Machine Learning Repository.
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

from benchmarks.measure import print_head, table_row
from wekalike.apps.distiller.distillation import distill
from wekalike.data import Dataset
from wekalike.formats import read_data
from wekalike.java.random import Random
from wekalike.store import model_bytes
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.classifiers.trees.random_forest import RandomForest

SETS = (
    "segment", "vehicle", "spambase", "credit-g", "diabetes", "hypothyroid", "colic",
    "waveform5000", "ionosphere", "anneal",
)  # fmt: skip
COLUMNS = ("forest %", "student %", "agreement %", "forest kB", "student kB", "CPU s")


def load(folder: Path, name: str, most_rows: int) -> Dataset:
    data = read_data(folder / f"{name}.arff").with_class(-1)
    return (
        data if len(data) <= most_rows else data.take(Random(1).permutation(len(data))[:most_rows])
    )


def measure(scheme: Approximator, data: Dataset, folds: int) -> list[float]:
    """The CPU time is that of one teacher and its student."""
    started = time.process_time()
    distillation = distill(scheme, data, folds)
    seconds = (time.process_time() - started) / (folds + 1)
    held_out = distillation.held_out
    shares = (held_out.teacher.accuracy, held_out.student.accuracy, held_out.agreement)
    sizes = (
        len(model_bytes(fitted)) / 1000 for fitted in (distillation.teacher, distillation.student)
    )
    return [*(100 * share for share in shares), *sizes, seconds]


def print_row(name: str, figures: list[float]) -> None:
    print(table_row(name, *(f"{figure:,.2f}" for figure in figures)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Distil random forests, and compare both models.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--folds", type=int, default=3)
    parser.add_argument("--rows", type=int, default=4000, help="Larger sets are sampled.")
    parser.add_argument("--recipe", choices=["default", "published"], default="default")
    given = parser.parse_args()
    scheme = Approximator(recipe=given.recipe, base=RandomForest())
    print_head("Set", *COLUMNS)
    rows = []
    for name in given.sets:
        rows.append(measure(scheme, load(given.folder, name, given.rows), given.folds))
        print_row(name, rows[-1])
    print_row("mean", [fmean(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
