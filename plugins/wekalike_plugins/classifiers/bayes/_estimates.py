"""What naive Bayes knows of the attributes of one kind, class by class.

Each record stacks all its attributes in a few arrays. `place` counts among those attributes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import Array, Bools, Dataset, Floats, Ints, Record
from wekalike_plugins.classifiers.bayes._likelihoods import kernel_densities, normal_table

_NEGLIGIBLE_DEVIATION = 1e-10


class _Sample(NamedTuple):
    """The training rows in which one attribute is known."""

    values: Floats
    labels: Ints
    weights: Floats


def _samples(data: Dataset, columns: Sequence[int]) -> Iterator[_Sample]:
    labels = data.y
    for column in columns:
        values = data.column(column)
        known = ~np.isnan(values) & (data.weights != 0)
        yield _Sample(values[known], labels[known], data.weights[known])


def _snapped(values: Floats, precision: float) -> Floats:
    return np.rint(values / precision) * precision


def _distinct_steps(values: Floats, precision: float) -> tuple[Floats, Ints]:
    """The distinct snapped values, ascending, and each row's place among them (-1 if missing)."""
    known = ~np.isnan(values)
    entries = np.full(len(values), -1)
    steps, entries[known] = np.unique(_snapped(values[known], precision), return_inverse=True)
    return steps, entries


class LabelCounts(Record):
    """The weight of each label of the nominal attributes, starting from 1."""

    starts: Ints  # where each attribute's labels begin in `counts`
    counts: Floats  # label by class
    totals: Floats  # attribute by class

    @classmethod
    def blank(cls, sizes: Sequence[int], classes: int) -> Self:
        return cls(
            starts=np.cumsum([0, *sizes]),
            counts=np.ones((sum(sizes), classes)),
            totals=np.outer(sizes, np.ones(classes)),
        )

    def learn(self, data: Dataset, columns: Sequence[int]) -> Self:
        counts, totals = self.counts.copy(), self.totals.copy()
        for place, sample in enumerate(_samples(data, columns)):
            rows = self.starts[place] + sample.values.astype(np.intp)
            np.add.at(counts.reshape(-1), rows * counts.shape[1] + sample.labels, sample.weights)
            np.add.at(totals[place], sample.labels, sample.weights)
        return replace(self, counts=counts, totals=totals)

    def of(self, place: int) -> Floats:
        return self.counts[self.starts[place] : self.starts[place + 1]]

    def likelihoods(self, place: int, values: Floats) -> tuple[Floats, Ints]:
        """A table with a column per class, and the row of it for each value (-1 if missing)."""
        entries = np.where(np.isnan(values), -1, values).astype(np.intp)
        return self.of(place) / self.totals[place], entries

    def fits(self, sizes: Sequence[int], classes: int) -> bool:
        return (
            np.array_equal(self.starts, np.cumsum([0, *sizes]))
            and self.counts.shape == (sum(sizes), classes)
            and self.totals.shape == (len(sizes), classes)
        )


class NormalEstimates(Record):
    """One normal distribution per numeric attribute and class."""

    precisions: Floats
    totals: Floats  # attribute by class, as are the next two
    sums: Floats
    squares: Floats

    @classmethod
    def blank(cls, precisions: Floats, classes: int) -> Self:
        zeros = np.zeros((len(precisions), classes))
        return cls(precisions=precisions, totals=zeros, sums=zeros, squares=zeros)

    def learn(self, data: Dataset, columns: Sequence[int]) -> Self:
        totals, sums, squares = self.totals.copy(), self.sums.copy(), self.squares.copy()
        for place, (values, labels, weights) in enumerate(_samples(data, columns)):
            values = _snapped(values, self.precisions[place])
            np.add.at(totals[place], labels, weights)
            np.add.at(sums[place], labels, values * weights)
            np.add.at(squares[place], labels, values * values * weights)
        return replace(self, totals=totals, sums=sums, squares=squares)

    def moments(self, place: int) -> tuple[Floats, Floats]:
        """The mean and the standard deviation of each class."""
        totals = np.where(self.totals[place] > 0, self.totals[place], np.inf)
        means = self.sums[place] / totals
        deviations = np.sqrt(np.abs(self.squares[place] - means * self.sums[place]) / totals)
        deviations[deviations <= _NEGLIGIBLE_DEVIATION] = 0
        return means, np.maximum(deviations, self.precisions[place] / 6)

    def likelihoods(self, place: int, values: Floats) -> tuple[Floats, Ints]:
        precision = self.precisions[place]
        steps, entries = _distinct_steps(values, precision)
        return normal_table(steps, *self.moments(place), precision), entries

    def fits(self, attributes: int, classes: int) -> bool:
        shapes = {self.totals.shape, self.sums.shape, self.squares.shape}
        return self.precisions.shape == (attributes,) and shapes == {(attributes, classes)}


class Mixture(NamedTuple):
    """The kernels of one attribute and class."""

    centres: Floats
    weights: Floats
    total: float
    deviation: float


class KernelEstimates(Record):
    """One kernel per numeric attribute, class and distinct value."""

    precisions: Floats
    starts: Ints  # where the kernels of each attribute and class begin, classes innermost
    centres: Floats
    weights: Floats
    totals: Floats  # attribute by class, as is the next
    weighted: Bools  # whether some kernel is other than one row of weight 1

    @classmethod
    def blank(cls, precisions: Floats, classes: int) -> Self:
        totals = np.zeros((len(precisions), classes))
        return cls(
            precisions=precisions,
            starts=np.zeros(totals.size + 1, dtype=np.intp),
            centres=np.empty(0),
            weights=np.empty(0),
            totals=totals,
            weighted=np.zeros(totals.shape, dtype=bool),
        )

    def learn(self, data: Dataset, columns: Sequence[int]) -> Self:
        totals, weighted = self.totals.copy(), self.weighted.copy()
        classes = totals.shape[1]
        centres: list[Array] = [np.empty(0)]
        weights: list[Array] = [np.empty(0)]
        sizes: list[Ints] = [np.zeros(1, dtype=np.intp)]
        for place, sample in enumerate(_samples(data, columns)):
            held = self._as_sample(place)
            labels = np.concatenate([held.labels, sample.labels])
            values = np.concatenate([held.values, _snapped(sample.values, self.precisions[place])])
            _, ranks = np.unique(values, return_inverse=True)
            _, firsts, kernels = np.unique(
                labels * len(values) + ranks, return_index=True, return_inverse=True
            )
            centres.append(values[firsts])
            weights.append(np.bincount(kernels, np.concatenate([held.weights, sample.weights])))
            sizes.append(np.bincount(labels[firsts], minlength=classes))
            np.add.at(totals[place], sample.labels, sample.weights)
            weighted[place] |= sizes[-1] < np.bincount(labels, minlength=classes)
            weighted[place, sample.labels[sample.weights != 1]] = True
        return replace(
            self,
            starts=np.cumsum(np.concatenate(sizes)),
            centres=np.concatenate(centres),
            weights=np.concatenate(weights),
            totals=totals,
            weighted=weighted,
        )

    def mixtures(self, place: int) -> list[Mixture]:
        """One for each class."""
        starts = self._class_starts(place)
        mixtures = []
        for start, end, total in zip(starts[:-1], starts[1:], self.totals[place], strict=True):
            centres = self.centres[start:end]
            spread = (centres[-1] - centres[0]) / np.sqrt(total) if len(centres) else 0
            deviation = max(self.precisions[place] / 6, spread)
            mixtures.append(Mixture(centres, self.weights[start:end], total, deviation))
        return mixtures

    def likelihoods(self, place: int, values: Floats) -> tuple[Floats, Ints]:
        precision = self.precisions[place]
        steps, entries = _distinct_steps(values, precision)
        columns = [kernel_densities(steps, *mixture, precision) for mixture in self.mixtures(place)]
        return np.column_stack(columns), entries

    def fits(self, attributes: int, classes: int) -> bool:
        return (
            self.precisions.shape == (attributes,)
            and self.totals.shape == self.weighted.shape == (attributes, classes)
            and self.starts.shape == (attributes * classes + 1,)
            and self.centres.shape == self.weights.shape == (self.starts[-1],)
            and bool((np.diff(self.starts, prepend=0) >= 0).all())
        )

    def _class_starts(self, place: int) -> Ints:
        classes = self.totals.shape[1]
        return self.starts[place * classes : (place + 1) * classes + 1]

    def _as_sample(self, place: int) -> _Sample:
        """An attribute's kernels as the weighted rows that would give them."""
        starts = self._class_starts(place)
        kernels = slice(starts[0], starts[-1])
        labels = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        return _Sample(self.centres[kernels], labels, self.weights[kernels])


NumberEstimates = NormalEstimates | KernelEstimates
Estimates = LabelCounts | NumberEstimates
