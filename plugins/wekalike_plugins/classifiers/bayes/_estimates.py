"""What naive Bayes knows of the attributes of one kind, class by class.

Each record stacks all its attributes in a few arrays. `place` counts among those attributes.
A *step* is a label's index, or a number after rounding to its attribute's grid.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import Array, Bools, Dataset, Floats, Ints, Record
from wekalike_plugins.classifiers.bayes._columns import all_cells, known_cells
from wekalike_plugins.classifiers.bayes._likelihoods import Densities, raised
from wekalike_plugins.classifiers.bayes._steps import add_moments, distinct_steps
from wekalike_plugins.common.features import is_far_from_zero


class Steps(NamedTuple):
    """Steps that cover the cells of some attributes."""

    places: Ints  # the attribute of each step
    steps: Floats
    entries: Ints  # attribute by row: which step the cell has, or -1 if it is missing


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
        classes = counts.shape[1]
        for _, places, values, labels, weights in known_cells(data, columns):
            rows = self.starts[places] + values.astype(np.intp)
            np.add.at(counts.reshape(-1), rows * classes + labels, weights)
            np.add.at(totals.reshape(-1), places * classes + labels, weights)
        return replace(self, counts=counts, totals=totals)

    def of(self, place: int) -> Floats:
        return self.counts[self.starts[place] : self.starts[place + 1]]

    def steps(self, places: Ints | int, values: Floats) -> Floats:
        return values

    def distinct_steps(self, places: Ints, values: Floats) -> Steps:
        """`values` has a row for each of `places`."""
        sizes = self.starts[places + 1] - self.starts[places]
        firsts = np.cumsum(sizes) - sizes
        steps = np.arange(sizes.sum(), dtype=np.float64) - np.repeat(firsts, sizes)
        entries = np.fmax(values + firsts[:, None], -1).astype(np.intp)  # fmax passes over NaN
        return Steps(np.repeat(places, sizes), steps, entries)

    def factors(self, places: Ints, steps: Floats, powers: Floats, has_rows: Bools) -> Floats:
        """For each step, what each class is multiplied by: its likelihood to the given power."""
        counts = self.counts[self.starts[places] + steps.astype(np.intp)]
        return raised(counts / self.totals[places], powers)

    def fits(self, sizes: Sequence[int], classes: int) -> bool:
        return (
            np.array_equal(self.starts, np.cumsum([0, *sizes]))
            and self.counts.shape == (sum(sizes), classes)
            and self.totals.shape == (len(sizes), classes)
        )


class GridEstimates(Record):
    """Densities of the numeric attributes, whose values are first rounded to a grid."""

    precisions: Floats
    origins: Floats | None = None  # a point of each grid; None if all run through 0
    totals: Floats  # attribute by class

    def densities(self) -> Densities:
        raise NotImplementedError

    def steps(self, places: Ints | int, values: Floats) -> Floats:
        precisions = self.precisions[places]
        with np.errstate(over="ignore"):
            if self.origins is None:
                return np.rint(values / precisions) * precisions
            origins = self.origins[places]
            return np.rint((values - origins) / precisions) * precisions + origins

    def distinct_steps(self, places: Ints, values: Floats) -> Steps:
        sizes, steps, entries = distinct_steps(self.steps(places[:, None], values))
        return Steps(np.repeat(places, sizes), steps, entries)

    def factors(self, places: Ints, steps: Floats, powers: Floats, has_rows: Bools) -> Floats:
        return self.densities().factors(places, steps, powers, has_rows.view(np.uint8))

    def fits(self, attributes: int, classes: int) -> bool:
        return bool(
            self.precisions.shape == (attributes,)
            and not (self.precisions <= 0).any()
            and (self.origins is None or self.origins.shape == (attributes,))
            and self.totals.shape == (attributes, classes)
        )


class NormalEstimates(GridEstimates):
    """One normal distribution per numeric attribute and class."""

    sums: Floats  # attribute by class, as are the next two
    squares: Floats
    shifts: Floats | None = None  # taken from the steps before they are summed

    @classmethod
    def blank(cls, precisions: Floats, origins: Floats | None, classes: int) -> Self:
        zeros = np.zeros((len(precisions), classes))
        return cls(precisions=precisions, origins=origins, totals=zeros, sums=zeros, squares=zeros)

    def learn(self, data: Dataset, columns: Sequence[int]) -> Self:
        learnt = self._with_sums_of(data, columns)
        needs_shift = (self.totals == 0) & is_far_from_zero(learnt.means, learnt.deviations)
        if not needs_shift.any():
            return learnt
        shifts = np.where(needs_shift, learnt.means, 0 if self.shifts is None else self.shifts)
        return replace(self, shifts=shifts)._with_sums_of(data, columns)

    @cached_property
    def means(self) -> Floats:
        means = self.sums / self._divisors()
        return means if self.shifts is None else means + self.shifts

    @cached_property
    def deviations(self) -> Floats:
        divisors = self._divisors()
        variances = np.abs(self.squares - self.sums / divisors * self.sums) / divisors
        return np.maximum(np.sqrt(variances), self.precisions[:, None] / 6)

    def densities(self) -> Densities:
        return Densities(self.precisions, self.totals, self.deviations, self.means.reshape(-1))

    def fits(self, attributes: int, classes: int) -> bool:
        tables = self.sums, self.squares, self.shifts
        return super().fits(attributes, classes) and all(
            table is None or table.shape == self.totals.shape for table in tables
        )

    def _divisors(self) -> Floats:
        return np.where(self.totals > 0, self.totals, np.inf)

    def _with_sums_of(self, data: Dataset, columns: Sequence[int]) -> Self:
        totals, sums, squares = self.totals.copy(), self.sums.copy(), self.squares.copy()
        tables = totals.reshape(-1), sums.reshape(-1), squares.reshape(-1)
        for places, values, labels, weights in all_cells(data, columns):
            cells = places * totals.shape[1] + labels
            steps = self.steps(places, values)
            if self.shifts is not None:
                steps = steps - self.shifts.reshape(-1)[cells]
            add_moments(cells, steps, np.broadcast_to(weights, steps.shape), *tables)
        return replace(self, totals=totals, sums=sums, squares=squares)


class Mixture(NamedTuple):
    """The kernels of one attribute and class."""

    centres: Floats
    weights: Floats


class KernelEstimates(GridEstimates):
    """One kernel per numeric attribute, class and distinct value."""

    starts: Ints  # where the kernels of each attribute and class begin, classes innermost
    centres: Floats
    weights: Floats
    weighted: Bools  # attribute by class: whether some kernel is other than one row of weight 1

    @classmethod
    def blank(cls, precisions: Floats, origins: Floats | None, classes: int) -> Self:
        totals = np.zeros((len(precisions), classes))
        return cls(
            precisions=precisions,
            origins=origins,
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
        for known in known_cells(data, columns):
            # The batch's mixtures are numbered from 0, and its kernels so far count as rows.
            first, count = known.batch.start * classes, len(known.batch) * classes
            starts = self.starts[first : first + count + 1]
            held = slice(starts[0], starts[-1])
            cells = known.places * classes + known.labels
            owners = np.concatenate([np.repeat(np.arange(count), np.diff(starts)), cells - first])
            steps = np.concatenate([self.centres[held], self.steps(known.places, known.values)])
            _, ranks = np.unique(steps, return_inverse=True)
            _, firsts, kernels = np.unique(
                owners * len(steps) + ranks, return_index=True, return_inverse=True
            )
            centres.append(steps[firsts])
            weights.append(
                np.bincount(kernels, np.concatenate([self.weights[held], known.weights]))
            )
            sizes.append(np.bincount(owners[firsts], minlength=count))
            np.add.at(totals.reshape(-1), cells, known.weights)
            has_merged = sizes[-1] < np.bincount(owners, minlength=count)
            weighted.reshape(-1)[first : first + count] |= has_merged
            weighted.reshape(-1)[cells[known.weights != 1]] = True
        return replace(
            self,
            starts=np.cumsum(np.concatenate(sizes)),
            centres=np.concatenate(centres),
            weights=np.concatenate(weights),
            totals=totals,
            weighted=weighted,
        )

    @cached_property
    def deviations(self) -> Floats:
        spreads = np.zeros(self.totals.size)
        cells = np.flatnonzero(np.diff(self.starts))
        spans = self.centres[self.starts[cells + 1] - 1] - self.centres[self.starts[cells]]
        spreads[cells] = spans / np.sqrt(self.totals.reshape(-1)[cells])
        return np.maximum(spreads.reshape(self.totals.shape), self.precisions[:, None] / 6)

    def mixtures(self, place: int) -> list[Mixture]:
        """One for each class."""
        classes = self.totals.shape[1]
        starts = self.starts[place * classes : (place + 1) * classes + 1]
        return [
            Mixture(self.centres[start:end], self.weights[start:end])
            for start, end in pairwise(starts)
        ]

    def densities(self) -> Densities:
        return Densities(
            self.precisions, self.totals, self.deviations, self.centres, self.starts, self.weights
        )

    def fits(self, attributes: int, classes: int) -> bool:
        return (
            super().fits(attributes, classes)
            and self.weighted.shape == (attributes, classes)
            and self.starts.shape == (attributes * classes + 1,)
            and self.centres.shape == self.weights.shape == (self.starts[-1],)
            and bool((np.diff(self.starts, prepend=0) >= 0).all())
        )


NumberEstimates = NormalEstimates | KernelEstimates
Estimates = LabelCounts | NumberEstimates
