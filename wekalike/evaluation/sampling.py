"""WEKA's weighted bootstrap and its data-seeded generator."""

import math

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset
from wekalike.data.text import row_text
from wekalike.errors import DataError
from wekalike.evaluation._sampling import alias_table, draw_rows
from wekalike.java.arithmetic import total
from wekalike.java.random import Random
from wekalike.java.text import java_hash


def data_seeded_random(data: Dataset, seed: int) -> Random:
    """A generator that depends on the seed and on the text of one row that the seed picks."""
    if len(data) == 0:
        return Random(seed)
    row = Random(seed).next_below(len(data))
    return Random(java_hash(row_text(data, row)) + seed)


def weights_differ(data: Dataset) -> bool:
    return bool((data.weights != data.weights[:1]).any())


class Bootstrap:
    """Draws rows with replacement, each in proportion to its weight."""

    def __init__(self, data: Dataset) -> None:
        weight = total(data.weights)
        if len(data) and not (0 < weight < math.inf and (data.weights >= 0).all()):
            raise DataError("Rows cannot be drawn by weights that are negative or sum to zero.")
        self._data = data
        self._thresholds, self._aliases = alias_table(data.weights, weight)

    def rows(self, random: Random, percent: float = 100) -> Ints:
        """The drawn row numbers, in the order drawn."""
        size = int(len(self._data) * (percent / 100))
        return draw_rows(self._thresholds, self._aliases, size, random)

    def copies(self, random: Random, percent: float = 100) -> Dataset:
        """One row of weight 1 per draw, in the order drawn."""
        rows = self.rows(random, percent)
        return self._data.take(rows, np.ones(len(rows)))

    def counts(self, random: Random, percent: float = 100) -> Dataset:
        """Each drawn row once, in its original order, weighted by how often it was drawn."""
        counts = np.bincount(self.rows(random, percent))
        rows = np.flatnonzero(counts)
        return self._data.take(rows, counts[rows].astype(np.float64))
