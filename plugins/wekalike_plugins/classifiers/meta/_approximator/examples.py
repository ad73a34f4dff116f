"""The default recipe's rows: real ones and ones between neighbours, labelled by the teacher."""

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
)
from wekalike_plugins.classifiers.meta._approximator._munge import munge
from wekalike_plugins.classifiers.meta._approximator.neighbours import nearest_others
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher
from wekalike_plugins.common.network.encoding import Inputs, InputScaling, standard_scaling
from wekalike_plugins.common.network.piecewise import MOST_RAMPS
from wekalike_plugins.common.network.summary import summarise
from wekalike_plugins.common.network.tables import blocks

_NEIGHBOURS = 10
_HELD_OUT = 4000
_BYTES_BESIDE_A_ROW = 32  # its source, and its place in an epoch's order


class Examples(NamedTuple):
    inputs: Inputs
    targets: Array  # float32, but float64 while they are numbers in the class's own units

    def take(self, rows: Ints | slice) -> "Examples":
        return Examples(self.inputs.take(rows), self.targets[rows])


def require_room_for_examples(data: Dataset, rows: int) -> None:
    header, columns = data.header, len(data.header.attributes)
    with_gaps = np.count_nonzero(np.isnan(data.values).any(axis=0))
    cells = columns + min(columns, MOST_RAMPS // 2) + int(with_gaps) + header.outputs
    row_bytes = 4 * cells + _BYTES_BESIDE_A_ROW
    size = (rows + _HELD_OUT) * row_bytes
    require_memory(size, f"{rows:,} rows of {columns:,} attributes")


def make_examples(
    teacher: Teacher, data: Dataset, scaling: InputScaling, synthetic_rows: int, random: Random
) -> tuple[Examples, Examples]:
    """The real and synthetic rows to train on, and further synthetic rows that are held out."""
    header, real_rows = data.header, len(data)
    count = real_rows + synthetic_rows + _HELD_OUT
    neighbours = nearest_others(standard_scaling(data).encode(data), _NEIGHBOURS, random)
    cells = data.values
    summary = summarise(cells, data.weights)
    is_numeric = np.array([attribute.is_numeric for attribute in header.attributes])
    copied = _spread_by_weight(data.weights, real_rows)
    sources = random.shuffled(_spread_by_weight(data.weights, count - real_rows))

    inputs = scaling.encode(data.take(slice(1))).empty_like(count)
    target_type = np.float32 if header.class_attribute.is_nominal else np.float64
    examples = Examples(inputs, np.empty((count, header.outputs), target_type))
    answered = np.empty(count, dtype=bool)

    def fill(job: tuple[slice, Random]) -> None:
        rows, own_random = job
        own_sources = sources[max(rows.start - real_rows, 0) : max(rows.stop - real_rows, 0)]
        drawn = munge(
            cells, own_sources, neighbours, is_numeric, summary.lows, summary.highs, own_random
        )
        block = Dataset(header, np.concatenate([cells[copied[rows]], drawn]))
        inputs.put(rows, scaling.encode(block))
        examples.targets[rows], _, answered[rows] = teacher.label(block, own_random)

    parallel_map(fill, [(rows, Random(random.next_int())) for rows in blocks(count, header)])
    teacher.require_answers(answered[:-_HELD_OUT])
    if not answered.all():
        examples = examples.take(np.flatnonzero(answered))
    taught = int(np.count_nonzero(answered[:-_HELD_OUT]))
    return examples.take(slice(taught)), examples.take(slice(taught, None))


def _spread_by_weight(weights: Floats, count: int) -> Ints:
    """`count` row numbers, each about as often as its weight asks: equal weights take turns."""
    ends = np.cumsum(weights / weights.max())
    return np.asarray(np.searchsorted(ends, (np.arange(count) + 0.5) * (ends[-1] / count)))
