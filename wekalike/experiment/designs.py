"""Which rows train and which test in each run. A run's number is the seed of its generator."""

import math
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset
from wekalike.evaluation.folding import Folding
from wekalike.evaluation.folds import Split, percentage_split
from wekalike.java.numbers import num
from wekalike.java.random import Random


@dataclass(frozen=True)
class CrossValidation:
    """The folds of the classifier command line with `-x folds -s RUN`."""

    folds: int
    folding: Folding = field(default_factory=Folding)

    def __str__(self) -> str:
        return f"{self.folds}-fold cross-validation" + f" {self.folding}" * bool(self.folding)

    @property
    def fits_per_run(self) -> int:
        return self.folds

    @property
    def test_ratio(self) -> float:
        """Test rows for each training row. In order of time, the training sets grow."""
        return 1 / (self.folds - 1) if self.folding.time is None else 2 / (self.folds + 1)

    def splits(self, data: Dataset, run: int) -> list[Split]:
        return self.folding.splits(data, self.folds, Random(run))


@dataclass(frozen=True)
class RandomSplit:
    """One split a run. Unlike `-split-percentage` it is stratified, and rounds by chance."""

    percent: float
    keeps_order: bool = False

    def __str__(self) -> str:
        return f"a {num(self.percent, 6)} % split"

    @property
    def fits_per_run(self) -> int:
        return 1

    @property
    def test_ratio(self) -> float:
        """Test rows for each training row, before rounding."""
        return (100 - self.percent) / self.percent

    @property
    def folding(self) -> Folding:
        return Folding()

    def splits(self, data: Dataset, run: int) -> list[Split]:
        if self.keeps_order:
            return [percentage_split(len(data), self.percent, None)]
        random = Random(run)
        order = random.permutation(len(data))
        if not data.header.class_attribute.is_nominal:
            return [self._cut(order, random)]
        labels = data.y[order]
        unlabelled = -1
        cuts = [
            self._cut(order[labels == label], random)
            for label in (*range(data.header.outputs), unlabelled)
        ]
        train = random.shuffled(np.concatenate([cut.train for cut in cuts]))
        return [Split(train, random.shuffled(np.concatenate([cut.test for cut in cuts])))]

    def _cut(self, rows: Ints, random: Random) -> Split:
        exact = len(rows) * self.percent / 100
        size = math.floor(exact)
        size += random.next_double() < exact - size  # A whole number takes a draw too.
        return Split(rows[:size], rows[size:])


Design: TypeAlias = CrossValidation | RandomSplit
