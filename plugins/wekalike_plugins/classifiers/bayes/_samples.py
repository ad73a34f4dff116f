"""The training rows as naive Bayes reads them: attribute by attribute."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, SparseCells, weka_order
from wekalike_plugins.classifiers.bayes._grids import choose_grids

_MOST_CELLS_TO_VISIT = 4_000_000
_MOST_LISTED_SHARE = 0.1


class Sample(NamedTuple):
    """The known cells of a stretch of attributes, in rows that have weight."""

    stretch: range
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


def samples(data: Dataset, columns: Sequence[int]) -> Iterator[Sample]:
    labels, has_weight = data.y, data.weights != 0
    if is_large_and_sparse(data):
        yield _sparse_sample(data.take(has_weight), columns)
        return
    for place, column in enumerate(columns):
        values = data.column(column)
        known = ~np.isnan(values) & has_weight
        stretch = range(place, place + 1)
        yield Sample(stretch, place, values[known], labels[known], data.weights[known])


def _sparse_sample(data: Dataset, columns: Sequence[int]) -> Sample:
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
    return Sample(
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
    order, starts = np.arange(len(data)), np.array([0, len(data)], dtype=np.intp)
    for place, column in enumerate(columns):
        values = data.column(column)
        order = order[weka_order(values[order])]
        (precisions[place],), (origins[place],) = choose_grids(
            values[order], starts, len(data), finest
        )
    return precisions, origins, data.take(order)
