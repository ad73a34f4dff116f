"""Growing meta-trees from runs, and testing them on data sets that they have not seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import cast

import numpy as np

from wekalike.apps.studies.metatree.runs import Run
from wekalike.data import Attribute, Dataset, Header
from wekalike.java.arithmetic import divide
from wekalike.java.random import Random
from wekalike.learners.classifier import Fitted
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    ATTRIBUTE_NAMES,
    BOOSTING,
    ENSEMBLES,
    FOREST,
    HeldOutAccuracy,
    MetaSplit,
    MetaTree,
    follow,
)
from wekalike_plugins.classifiers.trees.j48 import J48, C45Tree

_SHUFFLES = 10


@dataclass(frozen=True)
class Design:
    """One of the published meta-trees."""

    name: str
    among: tuple[str, ...]
    learner: J48
    published_accuracy: float

    def decided(self, runs: Sequence[Run]) -> list[Run]:
        return [run for run in runs if run.winner(self.among) is not None]

    def meta_data(self, runs: Sequence[Run]) -> Dataset:
        """A row for each run that is not tied: its meta-attributes and its winner."""
        attributes = (*map(Attribute, ATTRIBUTE_NAMES), Attribute.nominal("winner", self.among))
        rows = [
            [*run.attributes.values(), self.among.index(winner)]
            for run in runs
            if (winner := run.winner(self.among)) is not None
        ]
        cells = np.array(rows, dtype=np.float64).reshape(-1, len(attributes))
        return Dataset(Header(f"metatree-{self.name}", attributes, len(ATTRIBUTE_NAMES)), cells)

    def grow(self, runs: Sequence[Run]) -> Fitted:
        return self.learner.fit(self.meta_data(runs))

    def majority(self, runs: Sequence[Run]) -> str:
        wins = Counter(run.winner(self.among) for run in runs)
        return max(self.among, key=lambda name: wins[name])

    def hit_rate(self, runs: Sequence[Run], choices: Sequence[str]) -> float:
        """How often the choice is the winner, in percent of the untied runs; NaN without any."""
        hits = sum(run.winner(self.among) == name for run, name in zip(runs, choices, strict=True))
        return divide(100 * hits, len(self.decided(runs)))


DESIGNS = (
    Design("four-way", ENSEMBLES, J48(), 74.77),
    Design("two-way", (FOREST, BOOSTING), J48(), 84.4),
    Design("simplified", (FOREST, BOOSTING), J48(min_weight=60), 68),
)


@dataclass(frozen=True)
class Score:
    """Hit rates in percent: a meta-tree's, and those of two choosers that ignore the data."""

    metatree: float
    majority: float  # Always the most frequent winner among the runs that the tree learnt from.
    always_forest: float


@dataclass(frozen=True)
class TestedTree:
    design: Design
    fitted: Fitted
    tree: MetaTree
    scores: dict[str, Score]  # For training, held_out and test.
    shuffled: float  # The training accuracy if each sample gets another's meta-attributes.
    held_out_choices: list[str]  # By training run, of the tree grown without its data set.
    test_choices: list[str]

    @property
    def leaf_count(self) -> int:
        return int(self.fitted.measures()["NumLeaves"])


def grow_and_test(
    design: Design, training: Sequence[Run], test: Sequence[Run], seed: int
) -> TestedTree:
    """Runs of one data set resemble each other, so they are only ever held out together."""
    fitted = design.grow(training)
    root, majority = _root_of(fitted), design.majority(training)
    others = {
        name: [run for run in training if run.data_set != name]
        for name in {run.data_set for run in training}
    }
    roots = {name: _root_of(design.grow(runs)) for name, runs in others.items()}
    majorities = {name: design.majority(runs) for name, runs in others.items()}
    held_out_choices = [_choice(roots[run.data_set], run) for run in training]
    test_choices = [_choice(root, run) for run in test]

    def score(runs: Sequence[Run], choices: list[str], usual: list[str]) -> Score:
        choosers = (choices, usual, [FOREST] * len(runs))
        return Score(*(design.hit_rate(runs, each) for each in choosers))

    held_out = score(training, held_out_choices, [majorities[run.data_set] for run in training])
    record = HeldOutAccuracy(
        data_sets=len(others), held_out=held_out.metatree, always_forest=held_out.always_forest
    )
    training_choices = [_choice(root, run) for run in training]
    return TestedTree(
        design,
        fitted,
        MetaTree(root, record, _ranges(training)),
        {
            "training": score(training, training_choices, [majority] * len(training)),
            "held_out": held_out,
            "test": score(test, test_choices, [majority] * len(test)),
        },
        _shuffled_accuracy(design, training, Random(seed)),
        held_out_choices,
        test_choices,
    )


def _root_of(fitted: Fitted) -> MetaSplit | str:
    """A J48 tree over meta-attributes, in the form that a meta-tree's file holds."""
    model = cast(C45Tree, fitted.model)
    tree, is_leaf = model.tree, model.tree.is_leaf

    def branch(node: int) -> MetaSplit | str:
        if is_leaf[node]:
            return fitted.header.classes[int(model.labels[node])]
        first = tree.first_children[node]
        attribute = fitted.header.names[tree.attributes[node]]
        return MetaSplit(attribute, float(tree.thresholds[node]), branch(first), branch(first + 1))

    return branch(0)


def _choice(root: MetaSplit | str, run: Run) -> str:
    return follow(root, run.attributes).ensemble


def _ranges(runs: Sequence[Run]) -> dict[str, tuple[float, float]]:
    columns = {name: [run.attributes[name] for run in runs] for name in ATTRIBUTE_NAMES}
    return {name: (min(values), max(values)) for name, values in columns.items()}


def _shuffled_accuracy(design: Design, runs: Sequence[Run], random: Random) -> float:
    """What the learner reaches by memorising samples alone."""
    by_sample = {(run.data_set, run.sample): run.attributes for run in runs}
    attributes = list(by_sample.values())
    rates = []
    for _ in range(_SHUFFLES):
        places = dict(zip(by_sample, random.permutation(len(attributes)), strict=True))
        shuffled = [
            replace(run, attributes=attributes[places[run.data_set, run.sample]]) for run in runs
        ]
        root = _root_of(design.grow(shuffled))
        rates.append(design.hit_rate(shuffled, [_choice(root, run) for run in shuffled]))
    return fmean(rates)
