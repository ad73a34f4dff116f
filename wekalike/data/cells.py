"""Rearranging cells, alike for dense and for sparse data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wekalike.arrays import Floats
from wekalike.data.labels import indices_of
from wekalike.data.sparse import SparseCells
from wekalike.limits import require_memory

_BYTES_PER_LISTED_CELL = 40  # with the temporary arrays


def with_columns(cells: Floats | SparseCells, columns: dict[int, Floats]) -> Floats | SparseCells:
    """A copy of the cells in which some columns are replaced."""
    if isinstance(cells, SparseCells):
        return _with_sparse_columns(cells, columns) if columns else cells
    cells = cells.copy()
    for index, column in columns.items():
        cells[:, index] = column
    return cells


def mapped_cells(
    cells: Floats | SparseCells, sources: Sequence[int | None], tables: Mapping[int, Floats]
) -> Floats | SparseCells:
    """Column j is column `sources[j]`, or missing; its indices are looked up in `tables[j]`."""
    count, width = cells.shape
    if not width:
        return np.full((count, len(sources)), np.nan)
    if not tables and list(sources) == list(range(width)):
        return cells
    chosen = np.array([source or 0 for source in sources], dtype=np.intp)
    absent = [column for column, source in enumerate(sources) if source is None]
    from_zero = np.zeros(len(sources))
    from_zero[absent] = np.nan
    from_zero[list(tables)] = [table[0] if len(table) else np.nan for table in tables.values()]
    if isinstance(cells, SparseCells) and 2 * np.count_nonzero(from_zero) > max(
        width, len(sources)
    ):
        cells = cells.dense()  # Most cells would have to be listed.
    if not isinstance(cells, SparseCells):
        result = cells.take(chosen, axis=1)
        for column, table in tables.items():
            result[:, column] = np.append(table, np.nan)[indices_of(result[:, column])]
        result[:, absent] = np.nan
        return result
    by_column = cells.transposed().take(chosen)
    by_column = by_column.keeping(~np.isin(by_column.entry_rows(), absent))
    values = by_column.values.copy()
    for column, table in tables.items():
        listed = slice(*by_column.starts[column : column + 2])
        values[listed] = np.append(table, np.nan)[indices_of(values[listed])]
    return _with_gaps_filled(replace(by_column, values=values), from_zero).transposed()


def _with_gaps_filled(by_column: SparseCells, fill: Floats) -> SparseCells:
    """In transposed cells, list `fill[j]` wherever column j lists nothing."""
    filled, count = np.flatnonzero(fill), by_column.width
    task = f"Filling in {len(filled):,} sparse columns"
    require_memory(_BYTES_PER_LISTED_CELL * count * len(filled), task)
    inside = by_column.take(filled)
    is_gap = np.ones((len(filled), count), dtype=bool)
    is_gap[inside.entry_rows(), inside.columns] = False
    sizes = np.zeros(len(fill), dtype=np.intp)
    sizes[filled] = is_gap.sum(axis=1)
    rows = np.broadcast_to(np.arange(count, dtype=np.int32), is_gap.shape)[is_gap]
    gaps = SparseCells(np.append(0, np.cumsum(sizes)), rows, np.repeat(fill, sizes), count)
    merged = by_column.merged(gaps)
    return merged.keeping((merged.values != 0) | np.signbit(merged.values))


def _with_sparse_columns(cells: SparseCells, columns: dict[int, Floats]) -> SparseCells:
    places = np.array(sorted(columns), dtype=np.int32)
    new = SparseCells.from_dense(np.column_stack([columns[place] for place in places.tolist()]))
    new = replace(new, columns=places[new.columns], width=cells.width)
    return cells.keeping(~np.isin(cells.columns, places)).merged(new)
