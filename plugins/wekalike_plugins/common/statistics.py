"""What is in the columns of a data set. Sparse data takes time by its listed cells."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, SparseCells
from wekalike_plugins.common.inputs import _encode
from wekalike_plugins.common.inputs.columns import WHOLE_CELL
from wekalike_plugins.common.totals import means_and_variances

_SMALL_DEVIATION = 0.01  # Below this, tolerances shrink with the class.


def column_ranges(data: Dataset) -> tuple[Floats, Floats]:
    """The least and the greatest known value of each column; NaN if there is none."""
    if not isinstance(stored := data.table.cells, SparseCells):
        return _dense_ranges(data, stored)
    cells = data.sparse_cells()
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


def _dense_ranges(data: Dataset, stored: Floats) -> tuple[Floats, Floats]:
    """Read through the view, so that a fold's cells need not be gathered."""
    whole_cells = np.full(len(data.columns), WHOLE_CELL)
    least, greatest = _encode.column_ranges(stored, data.rows, data.columns, whole_cells)
    if (target := data.header.class_index) is not None:  # A view may have a class of its own.
        least[target] = np.fmin.reduce(data.targets, initial=np.inf)
        greatest[target] = np.fmax.reduce(data.targets, initial=-np.inf)
    is_known = least <= greatest
    return np.where(is_known, least, np.nan), np.where(is_known, greatest, np.nan)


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


def error_unit(data: Dataset) -> float:
    """What a tolerance on the errors of a numeric class is multiplied by."""
    _, (variance,) = means_and_variances(data.targets[:, None], np.ones(len(data)))
    return min(math.sqrt(variance) / _SMALL_DEVIATION, 1.0) if variance > 0 else 1.0
