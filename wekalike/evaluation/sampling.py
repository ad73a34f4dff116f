"""WEKA's weighted bootstrap and its data-seeded generator."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset, Kind
from wekalike.data.text import DEFAULT_DECIMALS, row_text
from wekalike.errors import DataError
from wekalike.evaluation._sampling import AliasTable
from wekalike.formats._writer import LineWriter
from wekalike.java.arithmetic import total
from wekalike.java.random import Random
from wekalike.java.text import java_hash, quote

_WRITTEN_BY_KERNEL = (Kind.NUMERIC, Kind.NOMINAL)


def data_seeded_random(data: Dataset, seed: int) -> Random:
    """A generator that depends on the seed and on the text of one row that the seed picks."""
    if len(data) == 0:
        return Random(seed)
    return Bags(data, np.array([0, len(data)])).data_seeded_randoms([seed])[0]


def weights_differ(data: Dataset) -> bool:
    """Whether any two rows have different weights."""
    return bool((data.weights != data.weights[:1]).any())


class Bags(NamedTuple):
    """Samples laid end to end, for a kernel that learns from many in one call."""

    data: Dataset
    starts: Ints  # of each bag, and then the end of the last

    def labelled(self) -> "Bags":
        """Without the rows whose class is missing."""
        labelled = self.data.labelled()
        if labelled is self.data:
            return self
        dropped = np.flatnonzero(np.isnan(self.data.targets))
        return Bags(labelled, self.starts - np.searchsorted(dropped, self.starts))

    def data_seeded_randoms(self, seeds: Sequence[int]) -> list[Random]:
        """`data_seeded_random` of each bag, none of which may be empty, with its own seed."""
        bounds = itertools.pairwise(self.starts.tolist())
        picked = [
            start + Random(seed).next_below(end - start)
            for seed, (start, end) in zip(seeds, bounds, strict=True)
        ]
        texts = _row_texts(self.data.take(np.array(picked)))
        return [Random(java_hash(text) + seed) for text, seed in zip(texts, seeds, strict=True)]


class Bootstrap:
    """Draws rows with replacement, each in proportion to its weight."""

    def __init__(self, data: Dataset) -> None:
        weight = total(data.weights)
        if len(data) and not (0 < weight < math.inf and (data.weights >= 0).all()):
            raise DataError("Rows cannot be drawn by weights that are negative or sum to zero.")
        self._data = data
        self._table = AliasTable(data.weights, weight)

    def rows(self, random: Random, percent: float = 100) -> Ints:
        """The drawn row numbers, in the order drawn."""
        return self._table.draw_rows(self._size(percent), random)

    def copies(self, random: Random, percent: float = 100) -> Dataset:
        """One row of weight 1 per draw, in the order drawn."""
        rows = self.rows(random, percent)
        return self._data.take(rows, np.ones(len(rows)))

    def counts(self, random: Random, percent: float = 100) -> Dataset:
        """Each drawn row once, in its original order, weighted by how often it was drawn."""
        return self.counted_bags([random], percent).data

    def counted_bags(self, randoms: list[Random], percent: float = 100) -> Bags:
        """The `counts` of each generator."""
        rows, counts, starts = self._table.count_draws(self._size(percent), randoms)
        return Bags(self._data.take(rows, counts), starts)

    def _size(self, percent: float) -> int:
        return int(len(self._data) * (percent / 100))


def _row_texts(data: Dataset) -> list[str]:
    """`row_text` of each row, by the file writer's kernel if it can: each tree needs one."""
    attributes = data.header.attributes
    plain = [attribute.kind in _WRITTEN_BY_KERNEL for attribute in attributes]
    if not all(plain) or np.count_nonzero(data.sparse_rows):
        return [row_text(data, row) for row in range(len(data))]
    columns = (_quoted(attribute.labels) if attribute.labels else None for attribute in attributes)
    writer = LineWriter(list(columns), DEFAULT_DECIMALS, b",", b"?")
    lines = writer.dense_lines(np.ascontiguousarray(data.values), np.ones(len(data)))
    return lines.decode(errors="surrogatepass").split("\n")[:-1]


@functools.lru_cache(maxsize=1024)
def _quoted(labels: tuple[str, ...]) -> tuple[bytes, ...]:
    return tuple(quote(label).encode(errors="surrogatepass") for label in labels)
