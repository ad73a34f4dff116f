"""Correlations between attributes of any kind, for a numeric class."""

import functools
from collections.abc import Iterator

import numpy as np

from wekalike.plugin import Dataset, Floats, divide, require_memory, total
from wekalike_plugins.attribute_selection._cfs import add_cross_products

_BLOCK_CELLS = 2**21


class PearsonCorrelations:
    """A numeric attribute is one centred series, and a nominal one a 0/1 series per label."""

    def __init__(self, data: Dataset, separate_missing: bool) -> None:
        self._data = data
        header = data.header
        self._nominal = np.array([attribute.is_nominal for attribute in header.attributes])
        described = [
            _describe(data, column, separate_missing) for column in range(len(self._nominal))
        ]
        self._fills = np.array([fill for fill, _ in described])
        self._means = np.concatenate([means for _, means in described])
        sizes = [len(means) for _, means in described]
        self._starts = np.concatenate([[0], np.cumsum(sizes)])
        self._owners = np.repeat(np.arange(len(sizes)), sizes)
        self._labels = np.arange(len(self._owners)) - self._starts[self._owners]
        self._indicates = self._nominal[self._owners]
        self._shares = np.where(self._indicates, self._means, 1)
        self._block_rows = max(_BLOCK_CELLS // len(self._owners), 1)
        self._squares = np.zeros((1, len(self._owners)))
        with np.errstate(all="ignore"):
            for _, centred in self._blocks():
                add_cross_products(np.ones((len(centred), 1)), centred * centred, self._squares)
            variances = np.bincount(self._owners, self._shares * (self._squares[0] / len(data)))
        self.scales: Floats = np.where(variances > 0, np.sqrt(variances), 1)

    def against(self, column: int) -> Floats:
        """The correlation of every attribute with this one."""
        own = slice(self._starts[column], self._starts[column + 1])
        shape = own.stop - own.start, len(self._owners)
        require_memory(48 * shape[0] * shape[1], "Correlating all pairs of labels")
        products, together = np.zeros((2, *shape))
        is_inner = column != self._data.header.class_index
        with np.errstate(all="ignore"):
            for raw, centred in self._blocks():
                add_cross_products(centred[:, own], centred, products)
                if self._nominal[column]:
                    add_cross_products(raw[:, own], raw, together)
            spreads = self._squares[0, own, None] * self._squares
            pairs = np.where(spreads > 0, np.abs(products / np.sqrt(spreads)), float(is_inner))
            weights = self._shares[own, None] * self._shares
            if self._nominal[column]:
                weights = np.where(self._indicates, together / len(self._data), weights)
            correlations = np.bincount(np.tile(self._owners, shape[0]), (weights * pairs).ravel())
        has_labels = self._nominal | self._nominal[column]
        return np.where(is_inner & has_labels & (correlations == 0), 1, correlations)

    def _blocks(self) -> Iterator[tuple[Floats, Floats]]:
        """The series as they are and centred, for a few rows at a time to bound the memory."""
        yield self._first_block
        yield from map(self._block, range(self._block_rows, len(self._data), self._block_rows))

    @functools.cached_property
    def _first_block(self) -> tuple[Floats, Floats]:
        return self._block(0)

    def _block(self, start: int) -> tuple[Floats, Floats]:
        cells = self._data.take(slice(start, start + self._block_rows)).values
        values = np.where(np.isnan(cells), self._fills, cells).take(self._owners, axis=1)
        raw = np.where(self._indicates, values == self._labels, values)
        return raw, raw - self._means


def _describe(data: Dataset, column: int, separate_missing: bool) -> tuple[float, Floats]:
    """What a missing value counts as, and the mean of each of the attribute's series."""
    values = data.column(column)
    known = values[~np.isnan(values)]
    attribute = data.header.attributes[column]
    if not attribute.is_nominal:
        mean = divide(total(known), len(known)) if len(known) else 0.0
        return mean, np.array([mean])
    size = max(len(attribute.labels) + separate_missing, 1)
    counts = np.bincount(known.astype(np.intp), minlength=size)
    fill = size - 1 if separate_missing else int(counts.argmax())
    counts[fill] += len(values) - len(known)
    return fill, counts / len(values)
