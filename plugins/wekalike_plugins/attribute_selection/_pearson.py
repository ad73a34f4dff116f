"""Correlations between attributes of any kind, for a numeric class."""

from collections.abc import Iterable

import numpy as np

from wekalike.plugin import Array, Bools, Dataset, Floats, Ints
from wekalike.plugin.java import row_totals
from wekalike_plugins.attribute_selection._cfs import add_cross_products, add_rows_by_label

_BLOCK_CELLS = 2**21
_WIDEST_SCALE_RATIO = 1e6


class PearsonCorrelations:
    """A numeric attribute is one centred series, and a nominal one a 0/1 series per label.

    The 0/1 series are never built: counts give their sums, so that many labels cost no more.
    """

    def __init__(self, data: Dataset, separate_missing: bool) -> None:
        self._data, self._separate_missing = data, separate_missing
        self.nominal: Bools = np.array([each.is_nominal for each in data.header.attributes])
        width = max(_BLOCK_CELLS // len(data), 1)
        self._groups = [
            columns[start : start + width]
            for columns in map(np.flatnonzero, (~self.nominal, self.nominal))
            for start in range(0, len(columns), width)
        ]
        fits = not data.is_sparse or len(self.nominal) <= width
        self._kept = list(map(self._block, self._groups)) if fits else None
        variances = np.empty(len(self.nominal))
        for columns, block in zip(self._groups, self._blocks(), strict=True):
            variances[columns] = block.variances()
        self.scales = _scales(variances, data.header.class_position)

    def against(self, column: int) -> Floats:
        """The correlation of every attribute with this one."""
        own = self._block(np.array([column]))
        if_constant = float(column != self._data.header.class_index)
        correlations = np.empty(len(self.nominal))
        with np.errstate(all="ignore"):
            for columns, block in zip(self._groups, self._blocks(), strict=True):
                correlations[columns] = block.against(own, if_constant)
        return correlations

    def _blocks(self) -> "Iterable[_Numbers | _Labels]":
        return self._kept or map(self._block, self._groups)

    def _block(self, columns: Ints) -> "_Numbers | _Labels":
        chosen = self._data.select(columns)
        if not self.nominal[columns[0]]:
            return _Numbers(chosen.values)
        sizes = np.array([len(each.labels) for each in chosen.header.attributes])
        return _Labels(chosen.values, sizes, self._separate_missing)


class _Numbers:
    """Centred numeric attributes, in which a missing value is the mean."""

    def __init__(self, cells: Floats) -> None:
        missing = np.isnan(cells)
        varies = np.fmin.reduce(cells) < np.fmax.reduce(cells)
        with np.errstate(all="ignore"):
            means = row_totals(np.where(missing, 0, cells).T) / (~missing).sum(axis=0)
            self.centred: Floats = np.where(missing | ~varies, 0, cells - means)
            self.squares: Floats = row_totals(np.square(self.centred).T)

    def variances(self) -> Floats:
        return self.squares / len(self.centred)

    def against(self, own: "_Numbers | _Labels", if_constant: float) -> Floats:
        if isinstance(own, _Labels):
            return row_totals(own.with_numbers(self, if_constant).T)
        products = np.zeros((1, len(self.squares)))
        add_cross_products(own.centred, self.centred, products)
        return _correlations(products[0], own.squares * self.squares, if_constant)


class _Labels:
    """Nominal attributes, with their labels numbered through. A missing value is the mode."""

    def __init__(self, cells: Floats, sizes: Ints, separate_missing: bool) -> None:
        starts = np.cumsum(sizes + 1) - (sizes + 1)
        self.owners = np.repeat(np.arange(len(sizes)), sizes + 1)
        self.labels = (np.fmin(cells, sizes) + starts).astype(np.intp)
        counts = np.bincount(self.labels.ravel(), minlength=len(self.owners))
        if not separate_missing:
            for column in np.flatnonzero(counts[starts + sizes] * sizes).tolist():
                first, missing = starts[column], starts[column] + sizes[column]
                own = self.labels[:, column]
                own[own == missing] = first + counts[first:missing].argmax()
            counts = np.bincount(self.labels.ravel(), minlength=len(self.owners))
        self.counts = counts.astype(np.float64)
        self.shares = self.counts / len(cells)
        self.squares = self.counts * (1 - self.shares)

    def variances(self) -> Floats:
        return self._by_attribute(self.shares * (self.squares / len(self.labels)))

    def against(self, own: "_Numbers | _Labels", if_constant: float) -> Floats:
        if isinstance(own, _Numbers):
            return self._by_attribute(self.with_numbers(own, if_constant)[:, 0])
        rows, size = len(self.labels), len(own.counts)
        pairs, together = np.unique(self.labels * size + own.labels, return_counts=True)
        labels, own_labels = np.divmod(pairs, size)
        products = together - self.counts[labels] * own.counts[own_labels] / rows
        found = _correlations(products, self.squares[labels] * own.squares[own_labels], if_constant)
        return self._by_attribute(np.bincount(labels, together / rows * found, len(self.counts)))

    def with_numbers(self, numbers: _Numbers, if_constant: float) -> Floats:
        """Each label's share times its correlation with each number."""
        products = np.zeros((len(self.counts), len(numbers.squares)))
        add_rows_by_label(self.labels, numbers.centred, products)
        # Far from the origin, rounding leaves the centred numbers a sum that is not 0.
        products -= self.shares[:, None] * row_totals(numbers.centred.T)
        found = _correlations(products, self.squares[:, None] * numbers.squares, if_constant)
        return self.shares[:, None] * found

    def _by_attribute(self, by_label: Array) -> Floats:
        return np.bincount(self.owners, by_label).astype(np.float64)


def _correlations(products: Floats, squares: Floats, if_constant: float) -> Floats:
    return np.where(squares > 0, np.abs(products / np.sqrt(squares)), if_constant)


def _scales(variances: Floats, class_position: int) -> Floats:
    """WEKA weights attributes by their deviations, so that one in far smaller units adds nothing.

    Where that is so, all weigh the same.
    """
    deviations = np.sqrt(variances)
    compared = np.delete(deviations, class_position)
    compared = compared[compared > 0]
    if len(compared) and compared.max() > _WIDEST_SCALE_RATIO * compared.min():
        return np.ones(len(deviations))
    return np.where(deviations > 0, deviations, 1)
