"""The cells that a data set shares with all its folds, bags and subspaces."""

import threading
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np

from wekalike.arrays import Bools, Floats
from wekalike.data.sparse import SparseCells

Derived = TypeVar("Derived")
Pools: TypeAlias = Mapping[int, tuple[Any, ...]]
"""By column: the texts of a string attribute, or the data sets of a relational one."""


class Table:
    """The read-only cells behind a `Dataset`, for compiled code that must avoid a copy."""

    def __init__(self, cells: Floats | SparseCells, sparse_rows: Bools, pools: Pools) -> None:
        self.cells = cells
        self.sparse_rows = sparse_rows
        self.pools = pools
        self._derived: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def derived(self, key: Hashable, build: Callable[[], Derived]) -> Derived:
        """Compute something of the cells, such as their ranks, once for all views and threads."""
        if key not in self._derived:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._derived:
                    self._derived[key] = build()
        result: Derived = self._derived[key]
        return result

    def column(self, index: int) -> Floats:
        if isinstance(self.cells, SparseCells):
            return self.derived("transposed", self.cells.transposed).dense_row(index)
        return self.cells[:, index]

    def packed_column(self, index: int) -> Floats:
        """A column that is read again and again, such as the class, kept side by side in memory."""
        return self.derived(("column", index), lambda: self.column(index).copy())

    def is_complete(self, index: int) -> bool:
        """Whether no cell of a column that is read again and again is missing."""
        return self.derived(
            ("complete", index), lambda: not np.isnan(self.packed_column(index)).any()
        )

    def row(self, index: int) -> Floats:
        if isinstance(self.cells, SparseCells):
            return self.cells.dense_row(index)
        return self.cells[index, :]
