"""The default recipe: many rows from between real neighbours, and ReLU units trained by Adam."""

import numpy as np

from wekalike.plugin import Array, Dataset, Floats, Random
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.meta._approximator.examples import (
    Examples,
    make_examples,
    require_room_for_examples,
)
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher
from wekalike_plugins.common.network.adam import train_with_adam
from wekalike_plugins.common.network.model import (
    ShallowNetwork,
    require_room_for_network,
)
from wekalike_plugins.common.network.piecewise import MOST_RAMPS, piecewise_scaling
from wekalike_plugins.common.network.summary import summarise
from wekalike_plugins.common.network.tables import row_maxima

_SIZES = (16, 32, 64, 128, 256)
_LEAST_GAIN = 0.005  # in held-out agreement, for which the network may double
_MANY_WEIGHTS, _LEAST_GAIN_FOR_MANY = 50_000, 0.015  # Size is what a student is for.
_USUAL_CELLS = 6_000_000
_USUAL_VISITS = 600_000  # rows times epochs


def usual_row_count(data: Dataset) -> int:
    """Five for each real row, and at least 60,000; on wide data, at least 20,000."""
    affordable = _USUAL_CELLS // len(data.header.attributes)
    return max(20_000, min(60_000, affordable), 5 * len(data))


def require_room(data: Dataset, synthetic_rows: int, hidden_units: int) -> None:
    require_room_for_examples(data, len(data) + synthetic_rows)
    require_room_for_network(data.header, hidden_units or _SIZES[-1], MOST_RAMPS)


def make_student(
    teacher: Teacher, data: Dataset, synthetic_rows: int, hidden_units: int, random: Random
) -> ShallowNetwork:
    """With `hidden_units` 0, double the size for as long as that pays on held-out rows."""
    is_nominal = data.header.class_attribute.is_nominal
    scaling = piecewise_scaling(data)
    taught, held_out = make_examples(teacher, data, scaling, synthetic_rows, random)
    offset, scale = 0.0, 1.0
    if not is_nominal:
        summary = summarise(taught.targets, np.ones(len(taught.targets)))
        offset, scale = float(summary.means[0]), float(summary.deviations[0])
        taught, held_out = (_standardised(part, offset, scale) for part in (taught, held_out))

    inputs, outputs = scaling.input_count(data.header), data.header.outputs
    epochs = min(20, max(10, round(_USUAL_VISITS / len(taught.targets))))
    best_agreement = 0.0
    weights = None
    for size in [hidden_units] if hidden_units else _SIZES:
        is_large = (inputs + outputs) * size > _MANY_WEIGHTS
        wanted = best_agreement + (_LEAST_GAIN_FOR_MANY if is_large else _LEAST_GAIN)
        if weights is not None and wanted > 1:
            break
        trainer = train_with_adam(*taught, (inputs, size, outputs), is_nominal, epochs, random)
        agreement = _agreement(trainer.sums(held_out.inputs), held_out.targets, is_nominal)
        if weights is not None and agreement < wanted:
            break
        weights, best_agreement = trainer.weights(), agreement
    assert weights is not None
    return ShallowNetwork(
        scaling=scaling,
        hidden_weights=weights[0],
        output_weights=weights[1],
        rectified=True,
        class_offset=offset,
        class_scale=scale,
    ).quantised()


def _standardised(examples: Examples, offset: float, scale: float) -> Examples:
    targets = (examples.targets - offset) / (scale or 1)
    return Examples(examples.inputs, targets.astype(np.float32))


def _agreement(sums: Floats, targets: Array, is_nominal: bool) -> float:
    """The share of rows that get one of the teacher's leading classes, or of its variance met."""
    rows = max(len(sums), 1)
    if not is_nominal:
        return 1 - total(np.square(sums - targets)[:, 0]) / rows
    chosen = np.take_along_axis(targets, sums.argmax(axis=1, keepdims=True), axis=1)
    return np.count_nonzero(chosen == row_maxima(targets)) / rows
