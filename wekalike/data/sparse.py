"""Cells in compressed sparse rows, without the start-up cost of SciPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekalike.arrays import Array, Bools, Floats, Int32s, Ints, read_only
from wekalike.data._sparse import gather, merge, transpose
from wekalike.errors import DataError
from wekalike.limits import require_memory


@dataclass(frozen=True, eq=False)
class SparseCells:
    """Row r lists `values[starts[r]:starts[r + 1]]` at those `columns`, which rise strictly.

    Every other cell is 0. Zeros may be listed too.
    """

    starts: Ints
    columns: Int32s
    values: Floats
    width: int

    def __post_init__(self) -> None:
        for name, dtype in (("starts", np.intp), ("columns", np.int32), ("values", np.float64)):
            array: Array = np.ascontiguousarray(getattr(self, name), dtype=dtype).reshape(-1)
            object.__setattr__(self, name, read_only(array))
        if not self._is_well_formed():
            raise DataError("Sparse cells need rising row starts, and rising columns in each row.")

    def _is_well_formed(self) -> bool:
        starts, columns = self.starts, self.columns
        if len(starts) == 0 or starts[0] != 0 or (np.diff(starts) < 0).any():
            return False
        if not starts[-1] == len(columns) == len(self.values):
            return False
        if len(columns) and not 0 <= columns.min() <= columns.max() < self.width:
            return False
        rises = np.ones(len(columns) + 1, dtype=bool)
        np.greater(columns[1:], columns[:-1], out=rises[1:-1])
        rises[starts] = True
        return bool(rises.all())

    @classmethod
    def from_dense(cls, cells: Floats) -> Self:
        rows, columns = np.nonzero((cells != 0) | np.signbit(cells))
        return cls._from_ordered(rows, columns, cells[rows, columns], cells.shape)

    @classmethod
    def from_entries(
        cls, rows: Array, columns: Array, values: Floats, shape: tuple[int, int]
    ) -> Self:
        """Build from one (row, column, value) per listed cell, in any order."""
        order = np.argsort(rows.astype(np.int64) * shape[1] + columns, kind="stable")
        return cls._from_ordered(rows[order], columns[order], values[order], shape)

    @classmethod
    def stacked(cls, blocks: Sequence["SparseCells"], width: int) -> Self:
        """The rows of one or more blocks, in turn."""
        return cls(
            np.cumsum(np.concatenate([[0], *(np.diff(block.starts) for block in blocks)])),
            np.concatenate([block.columns for block in blocks]),
            np.concatenate([block.values for block in blocks]),
            width,
        )

    @classmethod
    def _from_ordered(
        cls, rows: Array, columns: Array, values: Floats, shape: tuple[int, int]
    ) -> Self:
        return cls(np.searchsorted(rows, np.arange(shape[0] + 1)), columns, values, shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.starts) - 1, self.width

    def entry_rows(self) -> Ints:
        """The row of each listed cell."""
        return np.repeat(np.arange(self.shape[0]), np.diff(self.starts))

    def dense(self) -> Floats:
        rows, width = self.shape
        require_memory(8 * rows * width, f"Filling in {rows:,} sparse rows of {width:,} cells")
        cells = np.zeros(self.shape)
        cells[self.entry_rows(), self.columns] = self.values
        return cells

    def dense_row(self, row: int) -> Floats:
        listed = slice(self.starts[row], self.starts[row + 1])
        cells = np.zeros(self.width)
        cells[self.columns[listed]] = self.values[listed]
        return cells

    def take(self, rows: Ints) -> Self:
        sources = self.starts[:-1][rows]
        starts = np.concatenate([[0], np.cumsum(self.starts[1:][rows] - sources)])
        return type(self)(starts, *gather(self, sources, starts), self.width)

    def transposed(self) -> Self:
        return type(self)(*transpose(self), self.shape[0])

    def select(self, columns: Ints) -> Self:
        return self.transposed().take(columns).transposed()

    def keeping(self, listed: Bools) -> Self:
        """Only the marked entries."""
        if listed.all():
            return self
        starts = self.starts - np.searchsorted(np.flatnonzero(~listed), self.starts)
        return type(self)(starts, self.columns[listed], self.values[listed], self.width)

    def merged(self, other: "SparseCells", offset: int = 0) -> Self:
        """With the entries of `other` too, moved right by `offset`. No cell may be in both."""
        return type(self)(*merge(self, other, offset), max(self.width, offset + other.width))

    def beside(self, right: "SparseCells") -> Self:
        return self.merged(right, self.width)

    def with_column(self, column: int, values: Floats) -> Self:
        return self.keeping(self.columns != column).merged(self.from_dense(values[:, None]), column)
