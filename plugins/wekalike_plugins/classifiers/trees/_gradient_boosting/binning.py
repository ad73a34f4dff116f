"""Attributes as small whole numbers, which index histograms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Dataset, Floats, Int32s, require_memory

_BEYOND_ALL = np.finfo(np.float64).max


class BinnedData(NamedTuple):
    """The attributes that vary. Each has a run of bins, of which the last is for missing values.

    A numeric bin holds the values up to its threshold, and a nominal one the label that its
    threshold names. The bin before the last holds all other known values.
    """

    bins: Array  # By row and attribute, counted from the attribute's first bin.
    starts: Int32s  # The first bin of each attribute, and then the number of bins.
    attributes: Int32s  # Positions in the header.
    is_nominal: Array
    thresholds: Floats  # By bin.


def binned(data: Dataset, most_bins: int) -> BinnedData:
    header = data.header
    require_memory(3 * len(data) * len(header.features), "Binning so many cells")
    columns, attributes, thresholds = [], [], []
    for position, values in _columns(data):
        is_nominal = header.attributes[position].is_nominal
        bins, cuts = (_label_bins if is_nominal else _numeric_bins)(values, most_bins)
        bins[np.isnan(values)] = len(cuts) + 1
        if (bins != bins[0]).any():
            columns.append(bins)
            attributes.append(position)
            thresholds.append(np.append(cuts, [_BEYOND_ALL, np.nan]))
    return BinnedData(
        bins=np.array(columns, dtype=np.uint8).reshape(-1, len(data)).T.copy(),
        starts=np.cumsum([0, *map(len, thresholds)], dtype=np.int32),
        attributes=np.array(attributes, dtype=np.int32),
        is_nominal=np.array([header.attributes[at].is_nominal for at in attributes], np.uint8),
        thresholds=np.concatenate([np.empty(0), *thresholds]),
    )


def _columns(data: Dataset) -> Iterator[tuple[int, Floats]]:
    by_column = data.sparse_cells().transposed() if data.is_sparse else None
    for position in data.header.feature_indices:
        if by_column is None:
            yield position, data.column(position)
        else:
            listed = slice(by_column.starts[position], by_column.starts[position + 1])
            values = np.zeros(len(data))
            values[by_column.columns[listed]] = by_column.values[listed]
            yield position, values


def _numeric_bins(values: Floats, most_bins: int) -> tuple[Array, Floats]:
    """Cuts lie midway between neighbouring values: all of them, or those at even quantiles."""
    ordered = np.sort(values[~np.isnan(values)]).clip(-_BEYOND_ALL, _BEYOND_ALL)
    rises = np.flatnonzero(ordered[1:] > ordered[:-1])
    if len(rises) >= most_bins:
        wanted = np.arange(1, most_bins) * len(ordered) // most_bins - 1
        rises = rises[np.unique(np.searchsorted(rises, wanted).clip(max=len(rises) - 1))]
    below, above = ordered[rises], ordered[rises + 1]
    cuts = below / 2 + above / 2
    cuts = np.where(cuts < above, cuts, below)
    return np.searchsorted(cuts, values).astype(np.uint8), cuts


def _label_bins(values: Floats, most_bins: int) -> tuple[Array, Floats]:
    """The commonest labels get a bin each."""
    labels = np.nan_to_num(values).astype(np.intp)
    counts = np.bincount(labels, ~np.isnan(values))
    kept = np.argsort(-counts, kind="stable")[: min(most_bins - 1, np.count_nonzero(counts))]
    bin_of = np.full(len(counts), len(kept), dtype=np.uint8)
    bin_of[kept] = np.arange(len(kept))
    return bin_of[labels], kept.astype(np.float64)
