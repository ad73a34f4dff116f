"""What EnsembleSelector gains over always taking RandomForest (docs/advisor.md).

    python -m benchmarks.selector FOLDER... [--repeats N] [--seed N] [--options "-M vote"]

The folders hold the sets as NAME.arff, class last. All are in the UCI Machine Learning Repository.
Each is cut to 1,000 random rows at most. The selector sees only each fold's training rows.
"""

import argparse
import math
import time
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.measure import print_head, table_row
from wekalike.apps.advisor.sets import TEST_NAMES, TRAINING_NAMES
from wekalike.data import Dataset
from wekalike.evaluation.folds import Split, cross_validation_splits
from wekalike.evaluation.runs import evaluate_splits
from wekalike.formats import read_data
from wekalike.java.random import Random
from wekalike_plugins.classifiers.meta._selector.ensembles import ENSEMBLES, FOREST, ensembles
from wekalike_plugins.classifiers.meta.ensemble_selector import EnsembleSelector

SETS = (
    *TRAINING_NAMES, *TEST_NAMES, "anneal", "autos", "breast-cancer", "colic", "credit-g",
    "heart-c", "ionosphere", "kr-vs-kp", "soybean", "vote",
)  # fmt: skip
MOST_ROWS, FOLDS = 1000, 5
SELECTOR = "EnsembleSelector"


def load(folders: list[Path], name: str) -> Dataset:
    for folder in folders:
        if (path := folder / f"{name}.arff").exists():
            return read_data(path).with_class(-1).labelled()
    raise SystemExit(f"No folder holds {name}.arff.")


def accuracies(selector: EnsembleSelector, data: Dataset, splits: list[Split]) -> dict[str, float]:
    schemes = ensembles(selector.iterations, selector.seed) | {SELECTOR: selector}
    return {
        name: 100 * evaluate_splits(scheme, data, splits).accuracy
        for name, scheme in schemes.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare EnsembleSelector with its candidates.")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=2, help="5-fold cross-validations")
    parser.add_argument("--seed", type=int, default=1, help="seed of the rows and the folds")
    parser.add_argument("--options", default="", help="the selector's options, in quotes")
    given = parser.parse_args()
    selector = EnsembleSelector.from_options(given.options)
    sets = {name: load(given.folders, name) for name in SETS}
    print_head("Set", *ENSEMBLES, SELECTOR, "Gain", "Regret")
    rows = []
    for name, whole in sets.items():
        random = Random(given.seed)
        data = whole.take(random.permutation(len(whole))[:MOST_ROWS])
        repeats = [cross_validation_splits(data, FOLDS, random) for _ in range(given.repeats)]
        accuracy = accuracies(selector, data, [split for splits in repeats for split in splits])
        best = max(accuracy[ensemble] for ensemble in ENSEMBLES)
        selected = accuracy[SELECTOR]
        rows.append([*accuracy.values(), selected - accuracy[FOREST], best - selected])
        print(table_row(name, *(f"{figure:.2f}" for figure in rows[-1])), flush=True)
    columns = list(zip(*rows, strict=True))
    print(table_row("mean", *(f"{fmean(column):.2f}" for column in columns)))
    *_, gains, regrets = columns
    print(
        f"\nGain {fmean(gains):+.2f} +/- {stdev(gains) / math.sqrt(len(gains)):.2f} (standard "
        f"error across sets); worst regret {max(regrets):.2f}; {time.process_time():.0f} s of CPU"
    )


if __name__ == "__main__":
    main()
