"""What no data set may hold: kernels index with nominal cells, and count weights, unchecked."""

from collections.abc import Iterator

import numpy as np

from wekalike.arrays import Array, Bools, Floats
from wekalike.data.header import Attribute, Header
from wekalike.data.sparse import SparseCells
from wekalike.data.table import Pools
from wekalike.errors import DataError

_CELLS_PER_BLOCK = 2**16  # Small enough for the temporaries to stay in cache.

MAX_TOTAL_WEIGHT = 1e15
"""Past this, the rounding error of a sum passes for whole rows, which a tree splits for ever."""


def check_weights(weights: Floats) -> None:
    if not len(weights):
        return
    if not weights.min() >= 0:
        row = int(np.argmin(weights >= 0))
        raise DataError(
            f"Row {row + 1} has the weight {weights[row]:g}. A weight counts as that many rows, "
            "so it must be a number, and none may be negative."
        )
    if weights.max() > MAX_TOTAL_WEIGHT or weights.sum() > MAX_TOTAL_WEIGHT:
        raise DataError(
            f"The row weights add up to more than {MAX_TOTAL_WEIGHT:g}. A weight counts as that "
            "many rows, so divide them all by one number."
        )


def check_cells(header: Header, cells: Floats | SparseCells, pools: Pools) -> None:
    if len(cells.shape) != 2 or cells.shape[1] != len(header.attributes):
        raise DataError(
            f"Cells of shape {cells.shape} do not fit {len(header.attributes)} attributes."
        )
    sizes = np.array(
        [
            len(pools.get(index, ()) if attribute.is_pooled else attribute.labels)
            for index, attribute in enumerate(header.attributes)
        ],
        dtype=np.intp,
    )
    sizes[[attribute.is_numeric for attribute in header.attributes]] = -1
    if isinstance(cells, SparseCells):
        suspects = _sparse_suspects(cells, sizes)
    else:
        suspects = _dense_suspects(cells, sizes)
    for column, values in suspects:
        attribute = header.attributes[column]
        if attribute.is_pooled and column not in pools:
            raise DataError(
                f"The cells of the {attribute.kind.value} attribute {attribute.name!r} are indices "
                "into a pool of values, which is not given. Pass it on, as with pools=data.pools."
            )
        check_indices(attribute, values, sizes[column])


def check_indices(attribute: Attribute, cells: Floats, size: int) -> None:
    invalid = _is_no_index(cells, size)
    if invalid.any():
        raise DataError(
            f"Attribute {attribute.name!r} has {size} values, "
            f"so {cells[invalid][0]:g} is not the index of one."
        )


def _is_no_index(cells: Floats, sizes: int | Array) -> Bools:
    """False for a missing value."""
    return (cells < 0) | (cells >= sizes) | (cells > np.floor(cells))


def _dense_suspects(cells: Floats, sizes: Array) -> Iterator[tuple[int, Floats]]:
    columns = np.flatnonzero(sizes >= 0)
    step = max(1, _CELLS_PER_BLOCK // max(1, len(columns)))
    for start in range(0, len(cells) if len(columns) else 0, step):
        block = cells[start : start + step, columns]
        for place in np.flatnonzero(_is_no_index(block, sizes[columns]).any(axis=0)):
            yield columns[place], block[:, place]


def _sparse_suspects(cells: SparseCells, sizes: Array) -> Iterator[tuple[int, Floats]]:
    indexed = (sizes >= 0)[cells.columns]
    columns, values = cells.columns[indexed], cells.values[indexed]
    for entry in np.flatnonzero(_is_no_index(values, sizes[columns])):
        yield columns[entry], values[entry : entry + 1]
    # A cell that is left out is 0, which is no index if there are no values.
    has_gaps = np.bincount(columns, minlength=cells.width) < cells.shape[0]
    for column in np.flatnonzero((sizes == 0) & has_gaps).tolist():
        yield column, np.zeros(1)
