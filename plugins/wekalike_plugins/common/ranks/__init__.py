"""Columns as ranks, which is how the tree learners see their data.

A cell's *rank* is its place among the distinct values of its column in the whole `Table`, or the
index of its label. A missing cell ranks after all others, and -0 shares the rank of 0. Each column
is encoded once, on first use, for all the folds, bags and subspaces of the table. So a fit can meet
ranks that none of its own rows has: take thresholds from the ranks of rows, never from `rank + 1`.

A kernel makes a `RankedColumns(data)`, and reads its `columns` by the rows of the table,
`data.rows`, with the functions of `columns.pxd`. `sorting.pxd` puts rows in order of rank,
and `weka_order.pxd` does so with the order of ties that WEKA's unstable sort gives.
"""

from wekalike_plugins.common.ranks.columns import RankedColumns

__all__ = ["RankedColumns"]
