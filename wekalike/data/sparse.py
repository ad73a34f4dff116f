"""Cells in compressed sparse rows, without the start-up cost of SciPy."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wekalike.arrays import Array, Floats, Int32s, Ints, read_only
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
        opens_row = np.zeros(len(columns) + 1, dtype=bool)
        opens_row[starts] = True
        in_range = (columns >= 0) & (columns < self.width)
        return bool(in_range.all() and (opens_row[1:-1] | (np.diff(columns) > 0)).all())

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
        lengths = self.starts[rows + 1] - self.starts[rows]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        entries = np.repeat(self.starts[rows] - starts[:-1], lengths) + np.arange(starts[-1])
        return type(self)(starts, self.columns[entries], self.values[entries], self.width)

    def transposed(self) -> Self:
        return self.from_entries(self.columns, self.entry_rows(), self.values, self.shape[::-1])

    def select(self, columns: Ints) -> Self:
        return self.transposed().take(columns).transposed()

    def with_column(self, column: int, values: Floats) -> Self:
        kept = self.columns != column
        listed = np.flatnonzero((values != 0) | np.signbit(values))
        return self.from_entries(
            np.concatenate([self.entry_rows()[kept], listed]),
            np.concatenate([self.columns[kept], np.full(len(listed), column)]),
            np.concatenate([self.values[kept], values[listed]]),
            self.shape,
        )
