"""The training rows as naive Bayes reads them: attribute by attribute."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, SparseCells
from wekalike.plugin.java import weka_order
from wekalike_plugins.classifiers.bayes._grids import choose_grids
from wekalike_plugins.common.batches import batch_slices, batches
from wekalike_plugins.common.vectors.columns import by_column

_MOST_CELLS_TO_VISIT = 4_000_000
_MOST_LISTED_SHARE = 0.1
_CELLS_PER_BATCH = 2**14
_CELLS_PER_PASS = 2**20  # Reading one column of a large table costs as much as reading several.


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
    for batch, values in column_batches(data, columns):
        known = ~np.isnan(values) & has_weight
        offsets, rows = np.nonzero(known) if len(batch) > 1 else (0, known[0])
        places = batch.start + offsets
        yield KnownCells(batch, places, values[known], labels[rows], data.weights[rows])


def all_cells(data: Dataset, columns: Sequence[int]) -> Iterator[tuple[Ints, Floats, Ints, Floats]]:
    """The place, value, class and weight of the cells, as tables that broadcast, rows in order."""
    if is_large_and_sparse(data):
        _, *parts = _sparse_known_cells(data.take(data.weights != 0), columns)
        places, values, labels, weights = (np.atleast_2d(part) for part in parts)
        yield places, values, labels, weights
        return
    chosen, labels = np.array(columns, dtype=np.intp), data.y[:, None]
    for rows, batch in batches(data, len(data.columns), 2 * _CELLS_PER_BATCH) if columns else ():
        values = batch.values.take(chosen, axis=1)
        yield np.arange(len(chosen)), values, labels[rows], batch.weights[:, None]


def column_batches(data: Dataset, columns: Sequence[int]) -> Iterator[tuple[range, Floats]]:
    """`attribute_batches`, each with a row of values for each of its attributes."""
    for part in batch_slices(len(columns), len(data), _CELLS_PER_PASS):
        values = by_column(data, np.array(columns[part], dtype=np.intp))
        for batch in attribute_batches(len(values), len(data)):
            places = range(part.start + batch.start, part.start + batch.stop)
            yield places, values[batch.start : batch.stop]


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
    first_to_sort = 0
    for batch, values in column_batches(data, columns):
        ascending = np.sort(values, axis=1)
        starts = np.arange(len(batch) + 1) * len(data)
        places = slice(batch.start, batch.stop)
        precisions[places], origins[places] = choose_grids(
            ascending.reshape(-1), starts, len(data), finest
        )
        # Sorting by a column without ties leaves no trace of the sorts before it.
        for offset in np.flatnonzero((ascending[:, 1:] > ascending[:, :-1]).all(axis=1)).tolist():
            first_to_sort = batch[offset]
    order = np.arange(len(data))
    for _, values in column_batches(data, columns[first_to_sort:]):
        for column in values:
            order = order[weka_order(column[order])]
    return precisions, origins, data.take(order)
