"""What EnsembleSelector gains over always taking RandomForest (docs/advisor.md).

    python -m benchmarks.selector FOLDER... [--repeats N] [--seed N] [--effort N]

The folders hold the sets as NAME.arff, class last. All are in the UCI Machine Learning Repository.
Each is cut to 1,000 random rows at most. The selector sees only each fold's training rows.
"""

import argparse
import math
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev
from typing import cast

import numpy as np

from benchmarks.measure import print_head, table_row
from wekalike.apps.studies.metatree.sets import TEST_NAMES, TRAINING_NAMES
from wekalike.data import Dataset
from wekalike.evaluation.folds import Split, cross_validation_splits
from wekalike.formats import read_data
from wekalike.java.random import Random
from wekalike.parallel import parallel_map
from wekalike_plugins.classifiers.meta._selector.decision import RACING_MODES, Mode
from wekalike_plugins.classifiers.meta._selector.ensembles import ENSEMBLES, FOREST
from wekalike_plugins.classifiers.meta.ensemble_selector import EnsembleSelector, SelectedEnsemble

SETS = (
    *TRAINING_NAMES, *TEST_NAMES, "anneal", "autos", "breast-cancer", "colic", "credit-g",
    "heart-c", "ionosphere", "kr-vs-kp", "soybean", "vote",
)  # fmt: skip
MOST_ROWS, FOLDS = 1000, 5
OTHER_MODES: tuple[Mode, ...] = ("vote", "metatree", "rules")
CHOOSERS = (*ENSEMBLES, "race", *OTHER_MODES)


def load(folders: list[Path], name: str) -> Dataset:
    for folder in folders:
        if (path := folder / f"{name}.arff").exists():
            return read_data(path).with_class(-1).labelled()
    raise SystemExit(f"No folder holds {name}.arff.")


def fold_hits(selector: EnsembleSelector, data: Dataset, split: Split) -> dict[str, int]:
    """Test rows that each ensemble and each mode gets right. The modes share one fit's evidence."""
    training, test = data.take(split.train), data.take(split.test)
    raced = cast(SelectedEnsemble, selector.fit(training).model)
    field = [scheme.fit(training) for scheme in raced.decision.field]
    models = {name: fitted.model for name, fitted in zip(ENSEMBLES, field, strict=True)}
    models["race"] = raced
    for mode in OTHER_MODES:
        race = raced.decision.race if mode in RACING_MODES else None
        decision = replace(raced.decision, mode=mode, race=race)
        members = tuple(field[place] for place in decision.chosen)
        models[mode] = replace(raced, decision=decision, members=members)
    return {
        name: int(np.sum(model.predict(test.blanked()) == test.y)) for name, model in models.items()
    }


def accuracies(
    selector: EnsembleSelector, whole: Dataset, repeats: int, seed: int
) -> dict[str, float]:
    random = Random(seed)
    data = whole.take(random.permutation(len(whole))[:MOST_ROWS])
    splits = [
        split for _ in range(repeats) for split in cross_validation_splits(data, FOLDS, random)
    ]
    folds = parallel_map(lambda split: fold_hits(selector, data, split), splits)
    return {
        name: 100 * sum(hits[name] for hits in folds) / repeats / len(data) for name in CHOOSERS
    }


def print_summary(sets: list[dict[str, float]]) -> None:
    """Regret is the loss against the best of the four in hindsight, which noise inflates."""
    print_head("Chooser", "Accuracy %", "Gain over RandomForest", "Mean regret", "Worst regret")
    for name in CHOOSERS:
        gains = [each[name] - each[FOREST] for each in sets]
        regrets = [max(each[ensemble] for ensemble in ENSEMBLES) - each[name] for each in sets]
        gain = f"{fmean(gains):+.2f} ± {stdev(gains) / math.sqrt(len(gains)):.2f}"
        accuracy = f"{fmean(each[name] for each in sets):.2f}"
        print(table_row(name, accuracy, gain, f"{fmean(regrets):.2f}", f"{max(regrets):.1f}"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare EnsembleSelector with its candidates.")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=2, help="5-fold cross-validations")
    parser.add_argument("--seed", type=int, default=1, help="seed of the rows and the folds")
    parser.add_argument("--effort", type=int, help="the selector's -E")
    given = parser.parse_args()
    selector = EnsembleSelector(effort=given.effort)
    sets = {name: load(given.folders, name) for name in SETS}
    print_head("Set", *CHOOSERS)
    results = []
    for name, data in sets.items():
        results.append(accuracies(selector, data, given.repeats, given.seed))
        print(table_row(name, *(f"{figure:.2f}" for figure in results[-1].values())), flush=True)
    print()
    print_summary(results)


if __name__ == "__main__":
    main()
