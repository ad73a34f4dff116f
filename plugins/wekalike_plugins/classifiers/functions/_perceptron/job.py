"""What one network is to learn from, and the weights that it starts with."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wekalike.plugin import Dataset, Random
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.functions._perceptron._training import initial_weights
from wekalike_plugins.classifiers.functions._perceptron.model import (
    PerceptronLayer,
    PerceptronModel,
)


@dataclass(frozen=True, kw_only=True)
class TrainingJob:
    start: PerceptronModel
    training: Dataset  # In the order of every epoch.
    held_out: Dataset  # No rows, unless training stops early.
    rate: float
    momentum: float
    decays: bool
    epochs: int
    patience: int

    @property
    def training_weight(self) -> float:
        return total(self.training.weights)


def initial_layers(sizes: tuple[int, ...], random: Random) -> tuple[PerceptronLayer, ...]:
    """Small random weights, drawn in WEKA's order. `sizes` starts with the number of inputs."""
    inputs, *hidden, outputs = sizes
    output_biases = initial_weights(random, outputs)
    first_biases = initial_weights(random, hidden[0]) if hidden else output_biases
    middle_layers = []
    for sources, units in pairwise(hidden):
        draws = initial_weights(random, units * (1 + sources)).reshape(units, -1).T
        weights, biases = map(np.ascontiguousarray, (draws[1:], draws[0]))
        middle_layers.append(PerceptronLayer(weights=weights, biases=biases))
    weights = initial_weights(random, inputs * len(first_biases)).reshape(inputs, -1)
    layers = (PerceptronLayer(weights=weights, biases=first_biases), *middle_layers)
    if not hidden:
        return layers
    weights = initial_weights(random, hidden[-1] * outputs).reshape(-1, outputs)
    return *layers, PerceptronLayer(weights=weights, biases=output_biases)
