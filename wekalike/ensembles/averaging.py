"""Combining the predictions of an ensemble's members."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs
from wekalike.ensembles.members import check_members, combined_inputs
from wekalike.java.arithmetic import EPSILON, row_totals
from wekalike.learners.classifier import Fitted
from wekalike.learners.model import Model


@runtime_checkable
class Voting(Protocol):
    """The protocol of a model that can give its members' votes, in `vote_shares`."""

    def vote_shares(self, data: Dataset) -> Floats:
        """For each row and class, the share of the members' voting weight that picks it."""


class AveragedModel(Model):
    """Predicts the mean distribution of its `members`, a field or property of subclasses."""

    if TYPE_CHECKING:

        @property
        def members(self) -> tuple[Fitted, ...]: ...

    @property
    def size(self) -> int:
        return len(self.members)

    def member_inputs(self, data: Dataset) -> Iterable[Dataset]:
        """The rows as each member sees them."""
        return itertools.repeat(data, self.size)

    def distribution(self, data: Dataset) -> Floats:
        return next(self.distributions_by_size(data, [self.size]))

    def distributions_by_size(self, data: Dataset, sizes: Sequence[int]) -> Iterator[Floats]:
        """What ensembles of the first members would predict, for each of these rising sizes."""
        average = Average(data)
        inputs = zip(self.members, self.member_inputs(data), strict=True)
        for size, (member, rows) in enumerate(inputs, 1):
            average.add(member.model, rows)
            if size in sizes:
                yield average.result()

    def vote_shares(self, data: Dataset) -> Floats:
        if not data.header.class_attribute.is_nominal:
            return self.distribution(data)
        votes = np.zeros((len(data), data.header.outputs))
        for member, rows in zip(self.members, self.member_inputs(data), strict=True):
            labels = member.model.predict(rows)
            voted = np.flatnonzero(~np.isnan(labels))
            votes[voted, labels[voted].astype(np.intp)] += 1
        return normalised(votes)

    def describe(self, header: Header) -> str:
        return members_text(member.describe() for member in self.members)

    def validate(self, header: Header) -> None:
        check_members(self.members, header)

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)


class Average:
    """Averages the distributions of an ensemble's members, adding them in member order."""

    def __init__(self, data: Dataset) -> None:
        self._is_nominal = data.header.class_attribute.is_nominal
        self._totals = np.zeros((len(data), data.header.outputs))
        self._counts = np.zeros((len(data), 1))

    def add(self, model: Model, data: Dataset) -> None:
        if self._is_nominal:
            add_distribution(model, data, self._totals)
        else:
            self.add_at(slice(None), model.distribution(data))

    def add_at(self, rows: slice | np.ndarray, distribution: Floats) -> None:
        known = ~np.isnan(distribution)
        self._totals[rows] += np.where(known, distribution, 0)
        self._counts[rows] += known[:, :1]

    def result(self) -> Floats:
        """Rows that no member classified stay unclassified."""
        if self._is_nominal:
            return normalised(self._totals)
        with np.errstate(invalid="ignore"):
            return self._totals / self._counts


def add_distribution(model: Model, data: Dataset, totals: Floats) -> None:
    """Add a model's distribution to `totals`, by the model's method of this name if it has one.

    A tree has such a method, which skips zeros.
    """
    if add := getattr(model, "add_distribution", None):
        add(data, totals)
    else:
        totals += model.distribution(data)


def normalised(table: Floats) -> Floats:
    """Divide each row by its sum, unless the sum is about 0."""
    sums = row_totals(table)
    return table / np.where(np.abs(sums) < EPSILON, 1, sums)[:, None]


def members_text(texts: Iterable[str]) -> str:
    """WEKA's listing of an ensemble's members."""
    return "All the base classifiers: \n\n" + "".join(f"{text}\n\n" for text in texts)
