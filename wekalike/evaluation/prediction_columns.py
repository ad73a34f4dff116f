"""Predictions as named columns, which can be joined to the rows that they are for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.data.text import plain_text, value_text
from wekalike.evaluation.pooled import PooledStatistics

_ALL_DECIMALS = 340


class Column(NamedTuple):
    name: str
    cells: Sequence[object]


def output_columns(header: Header, distribution: Floats, predicted: Floats) -> list[Column]:
    """The prediction, and the probability of each label."""
    chances = zip(header.classes, distribution.T.tolist(), strict=False)
    return [
        _class_column("predicted", header, predicted),
        *(Column(f"probability_{label}", cells) for label, cells in chances),
    ]


def copied_column(data: Dataset, index: int) -> Column:
    cells = data.column(index).tolist()
    texts = [None if math.isnan(at) else plain_text(data, index, at, _ALL_DECIMALS) for at in cells]
    return Column(data.header.names[index], texts)


def held_out_columns(result: PooledStatistics) -> list[Column]:
    """Each scored row's number from 1, its IDs, fold, class and prediction, in the data's order."""
    batches, header = result.batches, result.header
    folds = np.repeat(np.arange(len(batches)) + 1, [len(batch.data) for batch in batches])
    columns = [Column("row", (result.rows + 1).tolist())]
    for index in header.with_role("id"):
        cells = [cell for batch in batches for cell in copied_column(batch.data, index).cells]
        columns.append(Column(header.names[index], cells))
    columns += [Column("fold", folds.tolist()), _class_column("actual", header, result.actual)]
    columns += output_columns(header, result.distribution, result.predicted)
    order = np.argsort(result.rows, kind="stable").tolist()
    return [Column(name, [cells[row] for row in order]) for name, cells in columns]


def table_rows(columns: Sequence[Column]) -> list[Sequence[object]]:
    """The head, and then the rows."""
    return [[column.name for column in columns], *zip(*(c.cells for c in columns), strict=True)]


def _class_column(name: str, header: Header, cells: Floats) -> Column:
    attribute = header.class_attribute
    return Column(
        name,
        [
            None if math.isnan(cell) else value_text(attribute, cell, _ALL_DECIMALS)
            for cell in cells.tolist()
        ],
    )
