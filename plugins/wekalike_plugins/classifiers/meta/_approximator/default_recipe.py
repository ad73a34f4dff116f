"""The default recipe: many rows from between real neighbours, and ReLU units trained by Adam."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import (
    Array,
    Dataset,
    Floats,
    Ints,
    Random,
    parallel_map,
    require_memory,
    total,
)
from wekalike_plugins.classifiers.functions._shallow.adam import train_with_adam
from wekalike_plugins.classifiers.functions._shallow.encoding import (
    Inputs,
    InputScaling,
    Layout,
    blocks,
    standard_scaling,
    summarise,
)
from wekalike_plugins.classifiers.functions._shallow.model import ShallowNetwork, row_maxima
from wekalike_plugins.classifiers.meta._approximator._munge import munge
from wekalike_plugins.classifiers.meta._approximator.neighbours import nearest_others
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher

_NEIGHBOURS = 10
_HELD_OUT = 4000
_SIZES = (16, 32, 64, 128, 256)
_LEAST_GAIN = 0.005  # in held-out agreement, for which the network may double


class _Examples(NamedTuple):
    inputs: Inputs
    targets: Array  # float32, but float64 while they are numbers in the class's own units

    def take(self, rows: Ints | slice) -> "_Examples":
        return _Examples(self.inputs.take(rows), self.targets[rows])


def usual_row_count(real_rows: int) -> int:
    return max(20_000, 5 * real_rows)


def make_student(
    teacher: Teacher, data: Dataset, synthetic_rows: int, hidden_units: int, random: Random
) -> ShallowNetwork:
    """With `hidden_units` 0, double the size for as long as that pays on held-out rows."""
    is_nominal = data.header.class_attribute.is_nominal
    scaling = standard_scaling(data)
    taught, held_out = _examples(teacher, data, scaling, synthetic_rows, random)
    offset, scale = 0.0, 1.0
    if not is_nominal:
        summary = summarise(taught.targets, np.ones(len(taught.targets)))
        offset, scale = float(summary.means[0]), float(summary.deviations[0])
        taught, held_out = (_standardised(part, offset, scale) for part in (taught, held_out))

    inputs, outputs = Layout(data.header).inputs, data.header.outputs
    best_agreement = 0.0
    weights = None
    for size in [hidden_units] if hidden_units else _SIZES:
        trainer = train_with_adam(*taught, (inputs, size, outputs), is_nominal, random)
        agreement = _agreement(trainer.sums(held_out.inputs), held_out.targets, is_nominal)
        if weights is not None and agreement < best_agreement + _LEAST_GAIN:
            break
        weights, best_agreement = trainer.weights(), agreement
        if agreement + _LEAST_GAIN > 1:
            break
    assert weights is not None
    return ShallowNetwork(
        scaling=scaling,
        hidden_weights=weights[0],
        output_weights=weights[1],
        rectified=True,
        class_offset=offset,
        class_scale=scale,
    )


def _examples(
    teacher: Teacher, data: Dataset, scaling: InputScaling, synthetic_rows: int, random: Random
) -> tuple[_Examples, _Examples]:
    """The real and synthetic rows to train on, and the synthetic rows that are held out."""
    header, real_rows = data.header, len(data)
    count = real_rows + synthetic_rows + _HELD_OUT
    require_memory(4 * count * (len(header.attributes) + header.outputs + 8), f"{count:,} rows")
    real = scaling.encode(data)
    neighbours = nearest_others(real, _NEIGHBOURS, random)
    cells = data.values
    summary = summarise(cells, data.weights)
    is_numeric = np.array([attribute.is_numeric for attribute in header.attributes])
    copied = _spread_by_weight(data.weights, real_rows)
    sources = random.shuffled(_spread_by_weight(data.weights, count - real_rows))

    inputs = Inputs(*(np.empty((count, part.shape[1]), part.dtype) for part in real))
    target_type = np.float32 if header.class_attribute.is_nominal else np.float64
    examples = _Examples(inputs, np.empty((count, header.outputs), target_type))
    answered = np.empty(count, dtype=bool)

    def fill(job: tuple[slice, int]) -> None:
        rows, own_random = job[0], Random(job[1])
        own_sources = sources[max(rows.start - real_rows, 0) : max(rows.stop - real_rows, 0)]
        drawn = munge(
            cells, own_sources, neighbours, is_numeric, summary.lows, summary.highs, own_random
        )
        block = Dataset(header, np.concatenate([cells[copied[rows]], drawn]))
        inputs.numbers[rows], inputs.hot[rows] = scaling.encode(block)
        examples.targets[rows], _, answered[rows] = teacher.label(block, own_random)

    parallel_map(fill, [(rows, random.next_int()) for rows in blocks(count, header)])
    teacher.require_answers(answered[:-_HELD_OUT])
    if not answered.all():
        examples = examples.take(np.flatnonzero(answered))
    taught = int(np.count_nonzero(answered[:-_HELD_OUT]))
    return examples.take(slice(taught)), examples.take(slice(taught, None))


def _spread_by_weight(weights: Floats, count: int) -> Ints:
    """`count` row numbers, each about as often as its weight asks: equal weights take turns."""
    ends = np.cumsum(weights / weights.max())
    return np.asarray(np.searchsorted(ends, (np.arange(count) + 0.5) * (ends[-1] / count)))


def _standardised(examples: _Examples, offset: float, scale: float) -> _Examples:
    targets = (examples.targets - offset) / (scale or 1)
    return _Examples(examples.inputs, targets.astype(np.float32))


def _agreement(sums: Floats, targets: Array, is_nominal: bool) -> float:
    """The share of rows that get one of the teacher's leading classes, or of its variance met."""
    rows = max(len(sums), 1)
    if not is_nominal:
        return 1 - total(np.square(sums - targets)[:, 0]) / rows
    chosen = np.take_along_axis(targets, sums.argmax(axis=1, keepdims=True), axis=1)
    return np.count_nonzero(chosen == row_maxima(targets)) / rows
