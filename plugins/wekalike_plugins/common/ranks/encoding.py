"""The columns of a table, turned into ranks."""

import threading
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Attribute, Floats, Int32s, SparseCells
from wekalike.plugin.data import Table

_FEW_CELLS = 2**25
"""Up to this many cells, a sparse table is ranked in full, which is faster to read."""

_WELL_FILLED = 1 / 4
"""From this share of listed cells on, 16 bits for every row take no more room than the list."""

_NARROW_RANKS = 2**16 - 1
_ARENA_BYTES = 2**25


class EncodedColumn(NamedTuple):
    ranks: Array  # by row; or by listed row, and then once more for the zeros between them
    size: int
    values: Floats | None  # by rank
    has_missing: bool
    listed_rows: Int32s | None = None


def encode_column(
    table: Table, index: int, attribute: Attribute, with_values: bool
) -> EncodedColumn:
    """Without `with_values`, values that would rival a dense column in size are not kept."""
    cells = table.cells
    rows, width = cells.shape
    if isinstance(cells, SparseCells) and rows * width > _FEW_CELLS:
        by_column = table.derived("transposed", cells.transposed)
        listed = slice(by_column.starts[index], by_column.starts[index + 1])
        if listed.stop - listed.start < rows * _WELL_FILLED:
            ranks, values, has_missing = _rank(np.append(by_column.values[listed], 0), attribute)
            listed_rows = by_column.columns[listed]
            return EncodedColumn(
                ranks.astype(np.uint32), len(values), values, has_missing, listed_rows
            )
    ranks, values, has_missing = _rank(table.column(index), attribute)
    is_narrow = len(values) <= _NARROW_RANKS
    ranks = ranks.astype(np.uint16 if is_narrow else np.uint32)
    if rows > _NARROW_RANKS:
        ranks = table.derived("arena of ranks", _Arena).keep(ranks)
    keeps_values = with_values or is_narrow or attribute.is_nominal
    keeps_values |= isinstance(cells, SparseCells)
    return EncodedColumn(ranks, len(values), values if keeps_values else None, has_missing)


def distinct_values(cells: Floats) -> Floats:
    return _known(np.unique(cells + 0.0))


def _rank(cells: Floats, attribute: Attribute) -> tuple[Array, Floats, bool]:
    if attribute.is_nominal:
        missing = np.isnan(cells)
        labels = np.arange(len(attribute.labels), dtype=np.float64)
        return np.where(missing, len(labels), cells), labels, bool(missing.any())
    values, ranks = np.unique(cells + 0.0, return_inverse=True)  # -0 + 0 is 0
    known = _known(values)
    return ranks, known, len(known) < len(values)


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]


class _Arena:
    """Keeps long columns in large blocks, for which NumPy asks the system for huge pages.

    A deep node reads a cell here and there, and would spend its time on translating addresses.
    """

    def __init__(self) -> None:
        self._free = np.empty(0, np.uint32)
        self._lock = threading.Lock()

    def keep(self, ranks: Array) -> Array:
        words = (ranks.nbytes + 3) // 4
        with self._lock:
            if len(self._free) < words:
                self._free = np.empty(max(words, _ARENA_BYTES // 4), np.uint32)
            block, self._free = self._free[:words], self._free[words:]
        kept = block.view(ranks.dtype)[: len(ranks)]
        kept[:] = ranks
        return kept
