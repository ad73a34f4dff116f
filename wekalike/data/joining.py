"""Two data sets as one. If either is stored sparse, so is the result."""

from typing import Any

import numpy as np

from wekalike.arrays import Floats
from wekalike.data.cells import with_columns
from wekalike.data.dataset import Dataset
from wekalike.data.header import Header
from wekalike.data.labels import indices_of
from wekalike.data.sparse import SparseCells


def stacked(top: Dataset, bottom: Dataset) -> Dataset:
    """Join the rows of two data sets, whose headers must match."""
    pools: dict[int, tuple[Any, ...]] = {}
    renumbered: dict[int, Floats] = {}
    for column, own_pool in bottom.pools.items():
        pools[column] = tuple(dict.fromkeys([*top.pools[column], *own_pool]))
        numbers = {value: number for number, value in enumerate(pools[column])}
        new_cells = np.array([*(numbers[value] for value in own_pool), np.nan])
        renumbered[column] = new_cells[indices_of(bottom.column(column))]
    lower = with_columns(bottom.cells, renumbered)
    cells: Floats | SparseCells
    if top.is_sparse or isinstance(lower, SparseCells):
        lower = lower if isinstance(lower, SparseCells) else SparseCells.from_dense(lower)
        cells = SparseCells.stacked([top.sparse_cells(), lower], lower.width)
    else:
        cells = np.vstack([top.values, lower])
    weights = np.concatenate([top.weights, bottom.weights])
    sparse_rows = np.concatenate([top.sparse_rows, bottom.sparse_rows])
    return Dataset(top.header, cells, weights, pools=pools, sparse_rows=sparse_rows)


def side_by_side(left: Dataset, right: Dataset) -> Dataset:
    """Join the columns of two data sets. Rows lose their weights, and are sparse as in `left`."""
    relation = f"{left.header.relation}_{right.header.relation}"
    header = Header(relation, left.header.attributes + right.header.attributes)
    offset = len(left.columns)
    pools = {**left.pools, **{offset + column: pool for column, pool in right.pools.items()}}
    cells: Floats | SparseCells
    if left.is_sparse or right.is_sparse:
        cells = left.sparse_cells().beside(right.sparse_cells())
    else:
        cells = np.hstack([left.values, right.values])
    return Dataset(header, cells, pools=pools, sparse_rows=left.sparse_rows)
