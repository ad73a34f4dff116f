"""Zeng and Martinez's training: find the size and the epochs on a split, then use all rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Floats, Header, Ints, Random
from wekalike.plugin.java import total
from wekalike_plugins.common.network._network import MomentumTrainer
from wekalike_plugins.common.network.encoding import Inputs, InputScaling, Layout
from wekalike_plugins.common.network.model import (
    ShallowNetwork,
    require_room_for_network,
)
from wekalike_plugins.common.network.tables import uniform

_SIZES = range(5, 51, 5)
_EPOCHS_PER_CHECK = 10
_PATIENCE = 5  # checks in a row without progress
_LEAST_DROP_PER_EPOCH = 0.001  # in the squared error, summed over outputs and validation rows
_MARGIN = 0.1  # a numeric class is kept this far from 0 and 1, which logistic units never reach


class TrainingSet(NamedTuple):
    """What a network is to learn."""

    header: Header
    scaling: InputScaling
    inputs: Inputs
    targets: Floats  # a column per class, or one with the numbers
    weights: Floats
    strata: Array  # the class of each row, by which the split is balanced


class _Trial(NamedTuple):
    start: tuple[Floats, Floats]
    error: float
    epochs: int


@dataclass(frozen=True)
class TwoPhases:
    rate: float = 0.2
    momentum: float = 0.5
    max_epochs: int = 1000
    hidden_units: int = 0  # 0 searches
    counts_mistakes: bool = False  # judge by misclassified rows, and not by squared error

    @property
    def sizes(self) -> Sequence[int]:
        return [self.hidden_units] if self.hidden_units else _SIZES

    def require_room(self, header: Header) -> None:
        require_room_for_network(header, self.sizes[-1])

    def train(self, training: TrainingSet, random: Random) -> ShallowNetwork:
        offset, scale = _class_scaling(training)
        weights = training.weights / training.weights.max()
        training = training._replace(
            targets=(training.targets - offset) / (scale or 1),
            weights=weights * (len(weights) / total(weights)),
        )
        best = self._search(training, random)
        trainer = self._trainer(best.start, training)
        order = np.arange(len(weights))
        for done in range(0, best.epochs, _EPOCHS_PER_CHECK):
            trainer.train(order, min(_EPOCHS_PER_CHECK, best.epochs - done), random)
        hidden_weights, output_weights = trainer.weights()
        return ShallowNetwork(
            scaling=training.scaling,
            hidden_weights=hidden_weights,
            output_weights=output_weights,
            rectified=False,
            class_offset=offset,
            class_scale=scale,
        )

    def _search(self, training: TrainingSet, random: Random) -> _Trial:
        split = _split(training.strata, random)
        first_size, *larger_sizes = self.sizes
        best = self._try_size(first_size, training, split, random)
        for size in larger_sizes:
            trial = self._try_size(size, training, split, random)
            if not trial.error < best.error:
                break
            best = trial
        return best

    def _try_size(
        self, size: int, training: TrainingSet, split: tuple[Ints, Ints], random: Random
    ) -> _Trial:
        fitted, held_out = split
        inputs, outputs = Layout(training.header).inputs, training.header.outputs
        start = uniform(random, inputs + 1, size) - 0.5, uniform(random, size + 1, outputs) - 0.5
        trainer = self._trainer(start, training)
        least_drop = 0 if self.counts_mistakes else _LEAST_DROP_PER_EPOCH * _EPOCHS_PER_CHECK
        best = _Trial(start, math.inf, 0)
        epochs = idle_checks = 0
        while epochs < self.max_epochs and idle_checks < _PATIENCE:
            more = min(_EPOCHS_PER_CHECK, self.max_epochs - epochs)
            trainer.train(fitted, more, random)
            epochs += more
            mistakes, squared_error = trainer.errors(held_out)
            error = mistakes if self.counts_mistakes else squared_error
            idle_checks = 0 if error < best.error - least_drop else idle_checks + 1
            if error <= best.error:
                best = _Trial(start, error, epochs)
        return best

    def _trainer(self, start: tuple[Floats, Floats], training: TrainingSet) -> MomentumTrainer:
        return MomentumTrainer(
            *start, training.inputs, training.targets, training.weights, self.rate, self.momentum
        )


def _split(strata: Array, random: Random) -> tuple[Ints, Ints]:
    """Two thirds of each class to fit, and one to validate. One or two rows serve as both."""
    order = random.permutation(len(strata))
    order = order[np.argsort(strata[order], kind="stable")]
    if len(order) < 3:
        return order, order.copy()
    return np.delete(order, np.s_[1::3]), order[1::3].copy()


def _class_scaling(training: TrainingSet) -> tuple[float, float]:
    if training.header.class_attribute.is_nominal:
        return 0.0, 1.0
    low, high = float(training.targets.min()), float(training.targets.max())
    scale = (high - low) / (1 - 2 * _MARGIN)
    return low - _MARGIN * scale, scale
