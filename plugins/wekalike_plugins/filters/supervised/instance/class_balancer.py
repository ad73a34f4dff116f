"""Giving all classes the same weight."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Ints, Option, require_memory
from wekalike.plugin.java import total
from wekalike_plugins.filters._bins import equal_width_cuts
from wekalike_plugins.filters._sampling import RowSampler


class ClassBalancer(RowSampler):
    """Reweights the rows of the first batch so that every class has the same total weight.

    The share of a class without rows is lost. Rows with a missing class keep their weight.
    """

    supervised = True

    intervals: Annotated[
        int, Option("-num-intervals", "The equal-width bins to cut a numeric class into.", min=1)
    ] = 10

    def sample(self, data: Dataset) -> Dataset:
        known = ~np.isnan(data.targets)
        if not known.any():
            return data
        labels, classes = self._classes(data.take(known))
        old = data.weights[known]
        class_weights = np.bincount(labels, old, classes)
        share = total(class_weights) / classes
        weights = data.weights.copy()
        with np.errstate(all="ignore"):
            own_totals = class_weights[labels]
            weights[known] = np.where(own_totals == 0, old, share * old / own_totals)
        return data.with_weights(weights)

    def _classes(self, data: Dataset) -> tuple[Ints, int]:
        """The class or bin of each row, and how many of those there are."""
        if data.header.class_attribute.is_nominal:
            return data.y, len(data.header.classes)
        require_memory(32 * self.intervals, f"Making {self.intervals:,} intervals")
        targets = data.targets
        cuts = equal_width_cuts(float(targets.min()), float(targets.max()), self.intervals)
        return np.searchsorted(cuts, targets), len(cuts) + 1
