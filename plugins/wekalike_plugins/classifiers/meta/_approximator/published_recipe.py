"""Zeng and Martinez's recipe: independent attributes, class quotas, and the two-phase network."""

import numpy as np

from wekalike.plugin import Bools, Dataset, Floats, Ints, Random, require_memory
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher
from wekalike_plugins.common.network.encoding import unit_scaling
from wekalike_plugins.common.network.model import ShallowNetwork
from wekalike_plugins.common.network.summary import summarise
from wekalike_plugins.common.network.tables import blocks, uniform
from wekalike_plugins.common.network.two_phase import TrainingSet, TwoPhases

_BINS = 10
_DRAWS_PER_ROW = 100  # After this many, open quotas are filled with rows that were turned away.
_BYTES_PER_CELL = 48  # Kept and spare rows, joined and then encoded.


class Marginals:
    """Draws each attribute on its own: a label or "missing" by its frequency, a number by bins."""

    def __init__(self, data: Dataset) -> None:
        self._header = data.header
        self._cells = data.values
        self._ends = np.cumsum(data.weights / data.weights.max())
        self._numeric = np.flatnonzero([each.is_numeric for each in data.header.attributes])
        summary = summarise(self._cells, data.weights, self._numeric)
        self._lows, self._widths = summary.lows, (summary.highs - summary.lows) / _BINS

    def draw(self, count: int, random: Random) -> Dataset:
        # The value of a random row falls into each label or bin with just that frequency.
        places = uniform(random, count, self._cells.shape[1]) * self._ends[-1]
        cells = np.take_along_axis(self._cells, np.searchsorted(self._ends, places), axis=0)
        above_low = cells[:, self._numeric] - self._lows
        bins = np.minimum(above_low // np.where(self._widths > 0, self._widths, 1), _BINS - 1)
        cells[:, self._numeric] = self._lows + (bins + uniform(random, *bins.shape)) * self._widths
        return Dataset(self._header, cells)


def usual_row_count(data: Dataset) -> int:
    return 500


def require_room(data: Dataset, synthetic_rows: int, hidden_units: int) -> None:
    attributes = len(data.header.attributes)
    size = _BYTES_PER_CELL * synthetic_rows * (attributes + data.header.outputs)
    require_memory(size, f"{synthetic_rows:,} rows of {attributes:,} attributes")
    TwoPhases(hidden_units=hidden_units).require_room(data.header)


def make_student(
    teacher: Teacher, data: Dataset, synthetic_rows: int, hidden_units: int, random: Random
) -> ShallowNetwork:
    quotas = class_quotas(_class_weights(teacher, data, random), synthetic_rows)
    drawn, targets, winners = fill_quotas(teacher, Marginals(data), quotas, random)
    scaling = unit_scaling(data)
    training = TrainingSet(
        data.header, scaling, scaling.encode(drawn), targets, drawn.weights, winners
    )
    return TwoPhases(hidden_units=hidden_units).train(training, random)


def class_quotas(class_weights: Floats, count: int) -> Ints:
    """Share `count` rows among the classes by the largest remainder."""
    exact = class_weights / total(class_weights) * count
    quotas = exact.astype(np.intp)
    quotas[np.argsort(quotas - exact, kind="stable")[: count - quotas.sum()]] += 1
    return quotas


def fill_quotas(
    teacher: Teacher, marginals: Marginals, quotas: Ints, random: Random
) -> tuple[Dataset, Floats, Ints]:
    """Synthetic rows with their targets and leading classes, as the quotas ask if that can be."""
    header, count = teacher.fitted.header, int(quotas.sum())
    room = quotas.copy()
    kept: list[tuple[Floats, Floats, Ints]] = []
    spare: list[tuple[Floats, Floats, Ints]] = []
    drawn = spare_rows = 0
    while room.any() and drawn < _DRAWS_PER_ROW * count:
        # Doubling spares the teacher many small calls when a class is hard to come by.
        wanted = min(max(2 * count, drawn), _DRAWS_PER_ROW * count - drawn)
        batch = marginals.draw(blocks(wanted, header)[0].stop, random)
        drawn += len(batch)
        targets, winners, answered = teacher.label(batch, random)
        rows = np.flatnonzero(answered)
        fits = _within_quota(winners[rows], room)
        accepted, refused = rows[fits], rows[~fits][: count - spare_rows]
        room -= np.bincount(winners[accepted], minlength=len(room))
        spare_rows += len(refused)
        for pile, chosen in ((kept, accepted), (spare, refused)):
            pile.append((batch.values[chosen], targets[chosen], winners[chosen]))
    cells, targets, winners = (
        np.concatenate(parts)[:count] for parts in zip(*kept, *spare, strict=True)
    )
    teacher.require_answers(winners >= 0)
    return Dataset(header, cells), targets, winners


def _class_weights(teacher: Teacher, data: Dataset, random: Random) -> Floats:
    """The weight of the real rows that the teacher gives to each class."""
    weights = np.zeros(data.header.outputs)
    for rows in blocks(len(data), data.header):
        _, winners, answered = teacher.label(data.take(rows), random)
        weights += np.bincount(winners, data.weights[rows] * answered, len(weights))
    teacher.require_answers(weights > 0)
    return weights


def _within_quota(winners: Ints, room: Ints) -> Bools:
    """Whether each row comes before the rows of its class have used up its room."""
    order = np.argsort(winners, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(winners[order], winners[order])
    return np.asarray(ranks < room[winners])
