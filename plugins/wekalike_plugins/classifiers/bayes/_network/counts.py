"""Nominal rows, as the cells that they fall into in a node's table."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from wekalike.plugin import DataError, Dataset, Floats, Header, Ints
from wekalike_plugins.classifiers.bayes._network._counting import count_tables

Parents: TypeAlias = tuple[int, ...]

_MOST_CELLS = 2**25


def label_counts(header: Header) -> list[int]:
    return [max(len(attribute.labels), 1) for attribute in header.attributes]


class NodeRows:
    """A table has a row per configuration of the parents, the first varying slowest."""

    def __init__(self, data: Dataset) -> None:
        self.header, self.weights = data.header, data.weights
        self.sizes = label_counts(data.header)
        kind = np.uint8 if max(self.sizes) <= 2**8 else np.uint32
        self._labels = np.empty((len(self.sizes), len(data)), kind)
        for node, labels in enumerate(self._labels):
            labels[:] = np.fmax(data.column(node), 0)  # A blanked class reads as its first label.

    def configurations(self, parents: Sequence[int]) -> int:
        return math.prod(self.sizes[parent] for parent in parents)

    def shape(self, node: int, parents: Parents) -> tuple[int, int]:
        shape = self.configurations(parents), self.sizes[node]
        if math.prod(shape) > _MOST_CELLS:
            raise DataError(
                f"With {len(parents)} parents, the table of {self.header.names[node]!r} would have "
                f"over {_MOST_CELLS:,} cells. Give the search a limit, such as -P 2."
            )
        return shape

    def cells(self, node: int, parents: Parents) -> Ints:
        """Each row's place in the flattened table."""
        first, *others = *parents, node
        places: Ints = self._labels[first].astype(np.intp)
        for other in others:
            places *= self.sizes[other]
            places += self._labels[other]
        return places

    def counts(self, node: int, parents: Parents) -> Floats:
        shape = self.shape(node, parents)
        counts = np.bincount(self.cells(node, parents), self.weights, math.prod(shape))
        return counts.astype(np.float64).reshape(shape)

    def counts_with(self, node: int, parents: Parents, others: Sequence[int]) -> Floats:
        """A table for each of `others` as the last parent. They have equally many labels."""
        shape, labels = self.shape(node, (*parents, others[0])), self.sizes[node]
        own = self._labels[node]
        cells = (self.cells(node, parents) - own) * self.sizes[others[0]] + own
        tables = np.zeros((len(others), math.prod(shape)))
        count_tables(self._labels, np.array(others, np.intp), labels, cells, self.weights, tables)
        return tables.reshape(-1, *shape)
