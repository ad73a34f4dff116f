"""WEKA's weighted bootstrap and its data-seeded generator."""

import math

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset, Kind
from wekalike.data.text import DEFAULT_DECIMALS, cell_text, row_text
from wekalike.errors import DataError
from wekalike.evaluation._sampling import alias_table, count_draws, draw_rows
from wekalike.formats._writer import LineWriter
from wekalike.java.arithmetic import total
from wekalike.java.random import Random
from wekalike.java.text import java_hash


def data_seeded_random(data: Dataset, seed: int) -> Random:
    """A generator that depends on the seed and on the text of one row that the seed picks."""
    if len(data) == 0:
        return Random(seed)
    row = Random(seed).next_below(len(data))
    return Random(java_hash(_quick_row_text(data, row)) + seed)


def _quick_row_text(data: Dataset, row: int) -> str:
    """`row_text`, with the numbers written by a kernel: every tree of a forest needs one."""
    if data.table.sparse_rows[data.rows[row]]:
        return row_text(data, row)
    cells = data.row(row)
    writer = LineWriter([None] * len(cells), DEFAULT_DECIMALS, b",", b"?")
    texts = writer.dense_lines(cells[None], np.ones(1)).decode().rstrip().split(",")
    numeric = Kind.NUMERIC
    for column, attribute in enumerate(data.header.attributes):
        if attribute.kind is not numeric:
            texts[column] = cell_text(data, column, cells[column])
    return ",".join(texts)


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
        return draw_rows(self._thresholds, self._aliases, self._size(percent), random)

    def copies(self, random: Random, percent: float = 100) -> Dataset:
        """One row of weight 1 per draw, in the order drawn."""
        rows = self.rows(random, percent)
        return self._data.take(rows, np.ones(len(rows)))

    def counts(self, random: Random, percent: float = 100) -> Dataset:
        """Each drawn row once, in its original order, weighted by how often it was drawn."""
        rows, counts = count_draws(self._thresholds, self._aliases, self._size(percent), random)
        return self._data.take(rows, counts)

    def _size(self, percent: float) -> int:
        return int(len(self._data) * (percent / 100))
