"""The nodes of a Hoeffding tree, and the scales of its features."""

from dataclasses import replace
from typing import Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Ints, Record
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from wekalike_plugins.common.features import is_far_from_zero
from wekalike_plugins.common.statistics import column_ranges

MAJORITY, BAYES, ADAPTIVE = 0, 1, 2

_PRECISION = 0.01


class FeatureScales(Record):
    """The method's grid and least variance are absolute, which suits origin 0 and unit 1."""

    origins: Floats
    units: Floats

    @classmethod
    def of(cls, data: Dataset) -> Self:
        features = list(data.header.feature_indices)
        least, greatest = (ends[features] for ends in column_ranges(data))
        spans = greatest - least
        is_far = is_far_from_zero(least, np.where(spans > 0, spans, 1))
        is_small = (spans > 0) & (spans < 2 * _PRECISION)
        return cls(origins=np.where(is_far, least, 0), units=np.where(is_small, spans, 1))

    def blank_bayes(self, header: Header) -> NaiveBayesModel:
        model = NaiveBayes().train(Dataset.empty(header))
        units = self.units[[each.is_numeric for each in header.features]]
        return replace(model, numbers=replace(model.numbers, precisions=_PRECISION * units))


class HoeffdingNode(Record):
    """A leaf until it has children. Only an active leaf that has seen rows has statistics."""

    classes: tuple[int, ...] = ()  # those in the tally, in the order that breaks ties
    tally: tuple[float, ...] = ()
    mark: float = 0.0  # the tally's total when a split was last tried
    kind: int = MAJORITY
    is_inherited: bool = False  # whether a split gave it its tally
    is_frozen: bool = False

    attribute: int = 0
    cut: float = 0.0
    labels: tuple[int, ...] = ()  # of the children, for a nominal attribute
    children: tuple[int, ...] = ()

    own_classes: tuple[int, ...] = ()  # of the rows that it has seen itself, by arrival
    counts: Floats | None = None
    moments: Floats | None = None
    bayes: NaiveBayesModel | None = None
    majority_hits: float = 0.0
    bayes_hits: float = 0.0

    def branches(self, cells: Floats) -> list[Ints]:
        """The places of the cells that each child gets."""
        if not self.labels:
            return [np.flatnonzero(cells <= self.cut), np.flatnonzero(cells > self.cut)]
        order = np.argsort(cells, kind="stable")
        starts, ends = (np.searchsorted(cells[order], self.labels, at) for at in ("left", "right"))
        return [order[start:end] for start, end in zip(starts, ends, strict=True)]
