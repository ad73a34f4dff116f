"""Nominal rows, as the cells that they fall into in a node's table."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from wekalike.plugin import DataError, Dataset, Floats, Header, Ints

Parents: TypeAlias = tuple[int, ...]

_MOST_CELLS = 2**25


def label_counts(header: Header) -> list[int]:
    return [max(len(attribute.labels), 1) for attribute in header.attributes]


class NodeRows:
    """A table has a row per configuration of the parents, the first varying slowest."""

    def __init__(self, data: Dataset) -> None:
        self.header, self.weights = data.header, data.weights
        self.sizes = label_counts(data.header)
        # A blanked class reads as its first label.
        self._labels = [
            np.fmax(data.column(node), 0).astype(np.min_scalar_type(size))
            for node, size in enumerate(self.sizes)
        ]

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
        places = self._labels[first].astype(np.intp)
        for other in others:
            places *= self.sizes[other]
            places += self._labels[other]
        return places

    def counts(self, node: int, parents: Parents) -> Floats:
        shape = self.shape(node, parents)
        counts = np.bincount(self.cells(node, parents), None, math.prod(shape))
        return counts.astype(np.float64).reshape(shape)
