"""How much a group of rows tells about the class, which decides the features that are made."""

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data import Dataset

SIGNIFICANT = 3.0
"""In standard errors."""
_PRIOR_ROWS = 10
"""A group's mean is drawn towards that of all rows as if by this many of them."""
_MOST_CLASSES = 10


class Targets:
    """The class as columns of numbers, less their means: one per label, or one for two labels."""

    def __init__(self, data: Dataset) -> None:
        cells, attribute = data.targets, data.header.class_attribute
        known = np.isfinite(cells)
        self.weights = np.where(known, data.weights, 0)
        self.total = float(self.weights.sum())
        self.names, columns = [attribute.name], [np.where(known, cells, 0)]
        if attribute.is_nominal:
            counts = np.bincount(data.y[known], self.weights[known], len(attribute.labels))
            labels = sorted(np.argsort(-counts, kind="stable")[:_MOST_CLASSES].tolist())
            labels = labels[1:] if len(labels) == 2 else labels
            self.names = [f"{attribute.name}={attribute.labels[label]}" for label in labels]
            columns = [(cells == label).astype(np.float64) for label in labels]
        self.means = np.array([self._mean(column) for column in columns])
        self._centred = [column - mean for column, mean in zip(columns, self.means, strict=True)]
        variances = np.array([self._mean(column**2) for column in self._centred])
        self._variances = np.where(variances > 0, variances, np.inf)

    def sums(self, rows: Ints, groups: Ints, count: int) -> tuple[Floats, Floats]:
        """For each of `count` groups, its weight and its weighted sum of each column."""
        weights = self.weights[rows]
        sums = [np.bincount(groups, weights * column[rows], count) for column in self._centred]
        return np.bincount(groups, weights, count).astype(np.float64), np.column_stack(sums)

    def effects(self, sizes: Floats, sums: Floats) -> Floats:
        """How far each group's means lie from those of all rows."""
        return sums / (sizes + _PRIOR_ROWS)[:, None]

    def evidence(self, sizes: Floats, sums: Floats) -> Floats:
        """The same in standard errors, for the column in which it is most."""
        spread = np.maximum(sizes * (1 - sizes / (self.total or 1)), 0) + _PRIOR_ROWS / 2
        evidence: Floats = np.sqrt((sums**2 / self._variances).max(axis=1) / spread)
        return evidence

    def differ_between(self, groups: Ints, count: int) -> bool:
        """A chi-squared test of the rows' groups, where -1 is none."""
        rows = np.flatnonzero(groups >= 0)
        sizes, sums = self.sums(rows, groups[rows], count)
        sizes, sums = sizes[sizes > 0], sums[sizes > 0]
        if (freedom := len(sizes) - 1) < 1:
            return False
        between = (sums**2 / sizes[:, None]).sum(axis=0) - sums.sum(axis=0) ** 2 / sizes.sum()
        return bool(
            (between / self._variances).max() > freedom + SIGNIFICANT * (2 * freedom) ** 0.5
        )

    def follow(self, estimates: Floats, errors: float = SIGNIFICANT) -> bool:
        """Whether estimates of the columns, made without each row, correlate with them."""
        for column, estimate, variance in zip(
            self._centred, estimates.T, self._variances, strict=True
        ):
            centred = estimate - self._mean(estimate)
            error = (self._mean(centred**2) / (self.total or 1)) ** 0.5
            if error and self._mean(centred * column) > errors * error * variance**0.5:
                return True
        return False

    def _mean(self, column: Floats) -> float:
        return float((self.weights * column).sum()) / (self.total or 1)
