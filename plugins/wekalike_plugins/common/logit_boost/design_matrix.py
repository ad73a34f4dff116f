"""The matrix that logistic models read. It is sparse if most of it is 0, which changes no bit."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from wekalike.plugin import Dataset, Floats, SparseCells, require_memory
from wekalike_plugins.common.aligned import aligned_zeros, padded
from wekalike_plugins.common.batches import batches
from wekalike_plugins.common.features import sparse_features
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.common.inputs.columns import WHOLE_CELL, input_columns
from wekalike_plugins.common.inputs.encoding import InputEncoding

DesignMatrix: TypeAlias = Floats | SparseCells

_SPARSE_COST = 16
"""About so many dense cells take the time of one that is listed."""


def design_matrix(filled: Dataset) -> DesignMatrix:
    """The input columns, unscaled, of data without missing values."""
    rows, columns = len(filled), len(input_columns(filled.header, True))
    if _row_cost(filled) < columns:
        return _sparse_cells(filled)
    width = padded(columns)
    require_memory(8 * rows * width, f"A logistic model's {rows:,} rows of {columns:,} columns")
    cells = aligned_zeros((rows, width))
    InputEncoding.learn(filled, indicators=True, scaled=False).write(filled, cells)
    return cells


def filled_batches(
    data: Dataset, filler: FillValues, cells: int
) -> Iterator[tuple[slice, Dataset]]:
    """The rows without missing values, in batches of as much work as so many dense cells."""
    is_complete = _is_dense_and_complete(data)  # Then no batch need be copied to find that out.
    width = min(_row_cost(data), len(input_columns(data.header, True)))
    for rows, batch in batches(data, width, cells):
        yield rows, batch if is_complete else filler.transform(batch)


def _is_dense_and_complete(data: Dataset) -> bool:
    stored = data.table.cells
    if isinstance(stored, SparseCells):
        return False
    missing = data.table.derived("columns with missing cells", lambda: np.isnan(stored).any(axis=0))
    flags = np.asarray(missing)[data.columns]
    flags[data.header.class_position] = False
    return not flags.any()


def column_spans(cells: DesignMatrix) -> Floats:
    """How far each column's values lie apart."""
    if not isinstance(cells, SparseCells):
        return np.asarray(np.ptp(cells, axis=0))
    lows, highs = np.full(cells.width, np.inf), np.full(cells.width, -np.inf)
    has_zeros = np.bincount(cells.columns, minlength=cells.width) < cells.shape[0]
    lows[has_zeros] = highs[has_zeros] = 0
    np.minimum.at(lows, cells.columns, cells.values)
    np.maximum.at(highs, cells.columns, cells.values)
    spans: Floats = highs - lows
    return spans


def _row_cost(data: Dataset) -> int:
    """Of a row in sparse form, in dense cells."""
    stored = data.table.cells
    listed = len(data.columns)
    if isinstance(stored, SparseCells):
        indicated = np.count_nonzero(input_columns(data.header, True).labels == 0)
        listed = len(stored.values) // max(stored.shape[0], 1) + int(indicated)
    return _SPARSE_COST * (listed + 1)


def _sparse_cells(filled: Dataset) -> SparseCells:
    features = sparse_features(filled)
    columns = input_columns(filled.header, True)
    firsts = np.searchsorted(columns.attributes, filled.header.feature_indices)
    is_copied = columns.labels[firsts] == WHOLE_CELL
    # An attribute without labels stays missing, and counts as 0.
    copied = features.keeping(is_copied[features.columns] & ~np.isnan(features.values))
    labels = features.select(np.flatnonzero(~is_copied)).dense().astype(np.intp)
    indicators = SparseCells(
        np.arange(len(labels) + 1) * labels.shape[1],
        (firsts[~is_copied] + labels).astype(np.int32),
        np.ones(labels.size),
        len(columns),
    )
    moved = firsts[copied.columns].astype(np.int32)
    return indicators.merged(SparseCells(copied.starts, moved, copied.values, len(columns)))
