"""One column of a table, turned into ranks."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Attribute, Floats, Int32s, SparseCells, Table

_FEW_CELLS = 2**25
"""Up to this many cells, a sparse table is ranked in full, which is faster to read."""

_WELL_FILLED = 1 / 4
"""From this share of listed cells on, 16 bits for every row take no more room than the list."""


class EncodedColumn(NamedTuple):
    ranks: Array  # by row; or by listed row, and then once more for the zeros between them
    values: Floats  # by rank
    has_missing: bool
    listed_rows: Int32s | None = None


def encode_column(table: Table, index: int, attribute: Attribute) -> EncodedColumn:
    cells = table.cells
    rows, width = cells.shape
    if isinstance(cells, SparseCells) and rows * width > _FEW_CELLS:
        by_column = table.derived("transposed", cells.transposed)
        listed = slice(by_column.starts[index], by_column.starts[index + 1])
        if listed.stop - listed.start < rows * _WELL_FILLED:
            ranks, values, has_missing = _rank(np.append(by_column.values[listed], 0), attribute)
            ranks = ranks.astype(np.uint32)
            return EncodedColumn(ranks, values, has_missing, by_column.columns[listed])
    ranks, values, has_missing = _rank(table.column(index), attribute)
    narrow = len(values) <= np.iinfo(np.uint16).max
    return EncodedColumn(ranks.astype(np.uint16 if narrow else np.uint32), values, has_missing)


def _rank(cells: Floats, attribute: Attribute) -> tuple[Array, Floats, bool]:
    if attribute.is_nominal:
        missing = np.isnan(cells)
        labels = np.arange(len(attribute.labels), dtype=np.float64)
        return np.where(missing, len(labels), cells), labels, bool(missing.any())
    values, ranks = np.unique(cells + 0.0, return_inverse=True)  # -0 + 0 is 0
    known = values[~np.isnan(values)]
    return ranks, known, len(known) < len(values)
