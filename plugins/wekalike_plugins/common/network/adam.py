"""Training ReLU units with Adam."""

import math

import numpy as np

from wekalike.plugin import Array, Floats, Random
from wekalike_plugins.common.network._network import AdamTrainer
from wekalike_plugins.common.network.encoding import Inputs
from wekalike_plugins.common.network.piecewise import ramp_means
from wekalike_plugins.common.network.tables import uniform

_FIRST_RATE = 0.01  # It falls in a straight line to 0.
_ROWS_FOR_MEANS = 10_000


def train_with_adam(
    inputs: Inputs,
    targets: Array,
    sizes: tuple[int, int, int],
    softmax: bool,
    epochs: int,
    random: Random,
) -> AdamTrainer:
    """`targets` are float32, and `sizes` counts the inputs, hidden units and outputs."""
    start = _glorot(*sizes[:2], random), _glorot(*sizes[1:], random)
    means = ramp_means(
        inputs.take(slice(None, None, 1 + len(targets) // _ROWS_FOR_MEANS)), sizes[0]
    )
    trainer = AdamTrainer(*start, inputs, targets, softmax, means)
    for epochs_left in range(epochs, 0, -1):
        rates = _FIRST_RATE * epochs_left / epochs, _FIRST_RATE * (epochs_left - 1) / epochs
        trainer.train(random.permutation(len(targets)), *rates)
    return trainer


def _glorot(inputs: int, units: int, random: Random) -> Floats:
    """Glorot and Bengio's uniform weights, above a row of zero biases."""
    weights = np.zeros((inputs + 1, units))
    weights[:inputs] = (2 * uniform(random, inputs, units) - 1) * math.sqrt(6 / (inputs + units))
    return weights
