"""What is in the columns of a data set. Sparse data takes time by its listed cells."""

from collections.abc import Iterable, Iterator

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, SparseCells


def column_ranges(data: Dataset) -> tuple[Floats, Floats]:
    """The least and the greatest known value of each column; NaN if there is none."""
    cells = data.cells
    if not isinstance(cells, SparseCells):
        return (
            np.fmin.reduce(cells, axis=0, initial=np.nan),
            np.fmax.reduce(cells, axis=0, initial=np.nan),
        )
    has_zeros = np.bincount(cells.columns, minlength=cells.width) < len(data)
    least = np.where(has_zeros, 0, np.nan)
    greatest = least.copy()
    np.fmin.at(least, cells.columns, cells.values)
    np.fmax.at(greatest, cells.columns, cells.values)
    return least, greatest


def missing_counts(data: Dataset) -> Ints:
    """The number of missing values in each column."""
    cells = data.cells
    if isinstance(cells, SparseCells):
        return np.bincount(cells.columns[np.isnan(cells.values)], minlength=cells.width)
    counts: Ints = np.count_nonzero(np.isnan(cells), axis=0)
    return counts


def distinct_values(data: Dataset, columns: Iterable[int]) -> Iterator[tuple[Floats, int]]:
    """For each column: its known values, rising with -0 before 0, and how many rows have one."""
    by_column = data.sparse_cells().transposed() if data.is_sparse else None
    for column in columns:
        if by_column is None:
            values = data.column(column)
        else:
            values = by_column.values[by_column.starts[column] : by_column.starts[column + 1]]
        known = values[~np.isnan(values)]
        count = len(data) - (len(values) - len(known))
        if len(values) < len(data):
            known = np.append(known, 0)
        yield _rising_distinct(known), count


def _rising_distinct(values: Floats) -> Floats:
    ordered = np.sort(values)
    is_first = np.ones(len(ordered), dtype=bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    distinct = ordered[is_first]
    negative = np.signbit(values[values == 0])
    if not negative.any():
        return distinct
    zeros = [-0.0] if negative.all() else [-0.0, 0.0]
    return np.concatenate([distinct[distinct < 0], zeros, distinct[distinct > 0]])
