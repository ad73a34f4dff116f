"""A data set's features, column by column."""

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints
from wekalike_plugins.common.vectors.rows import gather_columns


def stored_cells(data: Dataset, columns: Ints) -> tuple[Floats, Ints, Ints]:
    """A dense array, and the places of the rows and of these features in it."""
    cells = data.table.cells
    if isinstance(cells, np.ndarray):
        return cells, data.rows, data.columns[columns]
    return data.values, np.arange(len(data)), columns


def by_column(data: Dataset, columns: Ints, length: int | None = None) -> Floats:
    """A row for each of these features, filled up with zeros to `length`."""
    result = np.empty((len(columns), length or len(data)))
    result[:, len(data) :] = 0
    if data.is_sparse:
        result[:, : len(data)] = data.sparse_cells().transposed().take(columns).dense()
    else:
        gather_columns(*stored_cells(data, columns), result)
    return result
