"""The attributes other than the class, as learners that do arithmetic on them want them."""

import numpy as np

from wekalike.plugin import DataError, Dataset, SparseCells


def sparse_features(data: Dataset) -> SparseCells:
    """`data.x` in sparse form, however the cells are stored."""
    if not data.is_sparse:
        return SparseCells.from_dense(data.x)
    cells = data.sparse_cells()
    class_position = data.header.class_position
    kept = cells.columns != class_position
    columns = cells.columns[kept]
    return SparseCells(
        cells.starts - np.searchsorted(np.flatnonzero(~kept), cells.starts),
        columns - (columns > class_position),
        cells.values[kept],
        cells.width - 1,
    )


def refuse_infinities(scheme: str, data: Dataset) -> None:
    cells = data.cells
    if isinstance(cells, SparseCells):
        columns = cells.columns[np.isinf(cells.values)].tolist()
    else:
        columns = np.flatnonzero(np.isinf(cells).any(axis=0)).tolist()
    if columns:
        raise DataError(
            f"{scheme} cannot learn from the infinite value in {data.header.names[columns[0]]!r}. "
            "Replace it with a number or with ?."
        )
