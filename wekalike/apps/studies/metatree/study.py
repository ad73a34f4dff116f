"""Rerunning Kokol and Stiglic's study, with the tests on unseen data sets that it lacks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from wekalike.apps.studies.metatree.metatrees import DESIGNS, TestedTree, grow_and_test
from wekalike.apps.studies.metatree.runs import SIZES, Run, draw_samples, run_samples
from wekalike.apps.studies.metatree.sets import StudySets
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    BOOSTING,
    ENSEMBLES,
    FOREST,
    FULL_SIZE,
    published_hint,
)

TIES = "ties"


@dataclass(frozen=True)
class Gain:
    """Points of accuracy over RandomForest, and the standard error across data sets."""

    mean: float
    standard_error: float


@dataclass(frozen=True)
class Study:
    sets: StudySets
    samples: int
    seed: int
    training: list[Run]
    test: list[Run]
    tested: dict[str, TestedTree]

    @property
    def wins(self) -> dict[int, dict[str, int]]:
        """By size, the training runs that each ensemble won, and the ties."""
        return {trees: self._wins(trees, ENSEMBLES) for trees in SIZES}

    @property
    def head_to_head(self) -> dict[int, dict[str, int]]:
        return {trees: self._wins(trees, (BOOSTING, FOREST)) for trees in SIZES}

    @property
    def accuracy(self) -> dict[int, dict[str, float]]:
        """By size, each ensemble's mean accuracy over the training runs."""
        return {
            trees: {
                name: fmean(run.accuracy[name] for run in self.training if run.trees == trees)
                for name in ENSEMBLES
            }
            for trees in SIZES
        }

    @property
    def gains(self) -> dict[str, dict[str, Gain]]:
        """By chooser, what following it is worth at full size, on data sets it has not seen."""
        gains: dict[str, dict[str, Gain]] = defaultdict(dict)
        for part, runs in {"held_out": self.training, "test": self.test}.items():
            choosers = {
                f"{name} meta-tree": tested.test_choices
                if part == "test"
                else tested.held_out_choices
                for name, tested in self.tested.items()
            }
            choosers["published rules"] = [published_hint(run.attributes).ensemble for run in runs]
            for name in ENSEMBLES[1:]:
                choosers[f"always {name}"] = [name] * len(runs)
            for chooser, choices in choosers.items():
                gains[chooser][part] = _gain(runs, choices)
        return dict(gains)

    def _wins(self, trees: int, among: Sequence[str]) -> dict[str, int]:
        winners = [run.winner(among) or TIES for run in self.training if run.trees == trees]
        return {name: winners.count(name) for name in (*among, TIES)}


def samples_per_test_set(samples: int) -> int:
    """A test set gets a quarter of the samples: the few sets limit its figures, not the samples."""
    return math.ceil(samples / 4)


def run_study(sets: StudySets, samples: int = 20, seed: int = 1, processes: int = 1) -> Study:
    """With several `processes`, a script needs the usual `if __name__ == "__main__":` guard."""
    drawn = [
        sample
        for group, count in ((sets.training, samples), (sets.test, samples_per_test_set(samples)))
        for name, data in group.items()
        for sample in draw_samples(name, data, count, seed)
    ]
    runs = run_samples(drawn, processes)
    training = [run for run in runs if run.data_set in sets.training]
    test = [run for run in runs if run.data_set in sets.test]
    tested = {design.name: grow_and_test(design, training, test, seed) for design in DESIGNS}
    return Study(sets, samples, seed, training, test, tested)


def _gain(runs: Sequence[Run], choices: Sequence[str]) -> Gain:
    by_set = defaultdict(list)
    for run, choice in zip(runs, choices, strict=True):
        if run.trees == FULL_SIZE:
            by_set[run.data_set].append(run.accuracy[choice] - run.accuracy[FOREST])
    means = [fmean(gains) for gains in by_set.values()]
    return Gain(
        fmean(means) if means else math.nan,
        stdev(means) / math.sqrt(len(means)) if len(means) > 1 else math.nan,
    )
