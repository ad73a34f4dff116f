"""The training rows as naive Bayes reads them: attribute by attribute."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, SparseCells
from wekalike.plugin.java import weka_order
from wekalike_plugins.classifiers.bayes._grids import choose_grids
from wekalike_plugins.common.batches import batch_slices

_MOST_CELLS_TO_VISIT = 4_000_000
_MOST_LISTED_SHARE = 0.1
_CELLS_PER_BATCH = 2**13


class KnownCells(NamedTuple):
    """The known cells of a batch of attributes, in rows that have weight."""

    batch: range
    places: Ints | int  # the attribute of each value
    values: Floats
    labels: Ints
    weights: Floats


def is_large_and_sparse(data: Dataset) -> bool:
    """Whether to work on the listed cells alone, at the price of WEKA's last bits."""
    stored = data.table.cells
    return (
        isinstance(stored, SparseCells)
        and len(data) * len(data.columns) > _MOST_CELLS_TO_VISIT
        and len(stored.values) < _MOST_LISTED_SHARE * stored.shape[0] * stored.width
    )


def listed_by_column(data: Dataset, columns: Sequence[int]) -> SparseCells:
    """A sparse row for each of these columns."""
    return data.sparse_cells().transposed().take(np.array(columns, dtype=np.intp))


def attribute_batches(attributes: int, rows: int) -> Iterator[range]:
    """Runs of attributes: long enough to be worth a call of NumPy, short enough for the cache."""
    return (range(attributes)[each] for each in batch_slices(attributes, rows, _CELLS_PER_BATCH))


def known_cells(data: Dataset, columns: Sequence[int]) -> Iterator[KnownCells]:
    labels, has_weight = data.y, data.weights != 0
    if is_large_and_sparse(data):
        yield _sparse_known_cells(data.take(has_weight), columns)
        return
    for batch in attribute_batches(len(columns), len(data)):
        values = np.array([data.column(columns[place]) for place in batch])
        known = ~np.isnan(values) & has_weight
        offsets, rows = np.nonzero(known) if len(batch) > 1 else (0, known[0])
        places = batch.start + offsets
        yield KnownCells(batch, places, values[known], labels[rows], data.weights[rows])


def _sparse_known_cells(data: Dataset, columns: Sequence[int]) -> KnownCells:
    """All zeros of an attribute in a class stand as one value, with their total weight."""
    listed, classes = listed_by_column(data, columns), len(data.header.classes)
    places, labels = listed.entry_rows(), data.y[listed.columns]
    weights = data.weights[listed.columns]

    def unlisted(amounts: Floats) -> Floats:
        cells = places * classes + labels
        taken = np.bincount(cells, amounts[listed.columns], len(columns) * classes)
        return np.asarray(np.bincount(data.y, amounts, classes) - taken.reshape(-1, classes))

    zero_weights = unlisted(data.weights)
    zero_places, zero_labels = np.nonzero((unlisted(np.ones(len(data))) > 0) & (zero_weights > 0))
    known = ~np.isnan(listed.values)
    return KnownCells(
        range(len(columns)),
        np.concatenate([places[known], zero_places]),
        np.concatenate([listed.values[known], np.zeros(len(zero_places))]),
        np.concatenate([labels[known], zero_labels]),
        np.concatenate([weights[known], zero_weights[zero_places, zero_labels]]),
    )


def grids(data: Dataset, columns: Sequence[int], finest: float) -> tuple[Floats, Floats, Dataset]:
    """Each attribute's precision and origin, and the rows as sorting leaves them.

    WEKA sums its estimates in that order.
    """
    if is_large_and_sparse(data):
        listed = listed_by_column(data, columns)
        values = listed.values[np.lexsort((listed.values, listed.entry_rows()))]
        return *choose_grids(values, listed.starts, len(data), finest), data
    precisions, origins = np.empty((2, len(columns)))
    order = np.arange(len(data))
    for batch in attribute_batches(len(columns), len(data)):
        ascending = np.empty((len(batch), len(data)))
        for offset, place in enumerate(batch):
            values = data.column(columns[place])
            order = order[weka_order(values[order])]
            ascending[offset] = values[order]
        starts = np.arange(len(batch) + 1) * len(data)
        places = slice(batch.start, batch.stop)
        precisions[places], origins[places] = choose_grids(
            ascending.reshape(-1), starts, len(data), finest
        )
    return precisions, origins, data.take(order)
