"""Training ReLU units with Adam."""

import math

import numpy as np

from wekalike.plugin import Array, Floats, Random
from wekalike_plugins.common.network._network import AdamTrainer
from wekalike_plugins.common.network.encoding import Inputs
from wekalike_plugins.common.network.tables import uniform

_EPOCHS = 20
_FIRST_RATE = 0.01  # It falls in a straight line to 0.


def train_with_adam(
    inputs: Inputs, targets: Array, sizes: tuple[int, int, int], softmax: bool, random: Random
) -> AdamTrainer:
    """`targets` are float32, and `sizes` counts the inputs, hidden units and outputs."""
    start = _glorot(*sizes[:2], random), _glorot(*sizes[1:], random)
    trainer = AdamTrainer(*start, inputs, targets, softmax)
    for epochs_left in range(_EPOCHS, 0, -1):
        rates = _FIRST_RATE * epochs_left / _EPOCHS, _FIRST_RATE * (epochs_left - 1) / _EPOCHS
        trainer.train(random.permutation(len(targets)), *rates)
    return trainer


def _glorot(inputs: int, units: int, random: Random) -> Floats:
    """Glorot and Bengio's uniform weights, above a row of zero biases."""
    weights = np.zeros((inputs + 1, units))
    weights[:inputs] = (2 * uniform(random, inputs, units) - 1) * math.sqrt(6 / (inputs + units))
    return weights
