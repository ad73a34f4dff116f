"""Cutting numbers into bins that tell the classes apart."""

from collections.abc import Iterator, Sequence
from typing import Annotated, TypeAlias

import numpy as np

from wekalike.plugin import Dataset, Filter, Floats, Handles, Ints, Option
from wekalike.plugin.java import weka_order
from wekalike_plugins.common.options import Columns, InvertColumns, SpreadWeight
from wekalike_plugins.filters._bins import (
    Binary,
    Bins,
    BinStyle,
    Numbered,
    Precision,
    numeric_columns,
)
from wekalike_plugins.filters._cuts import EntropySplitter

_Sorted: TypeAlias = tuple[Floats, Ints, Floats, Ints]
"""A column's known values in rising order, and each one's class, weight and number of rows."""


class Discretize(Filter):
    """Cuts numeric attributes into bins where that says most about the class.

    Each cut is the one of least class entropy, and is kept if it shortens the description of the
    data (Fayyad and Irani, 1993; with -K, Kononenko, 1995).

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import SupervisedDiscretize
    >>> fitted, binned = SupervisedDiscretize(columns="3").fit(wekalike.load_dataset("iris"))
    >>> fitted.model.cuts.round(2).tolist()
    [2.45, 4.75]
    """

    handles = (
        Handles.ANY_ATTRIBUTES | Handles.NOMINAL_CLASS | Handles.WEIGHTS | Handles.ATTRIBUTE_WEIGHTS
    )
    supervised = True

    binary: Binary = False
    numbered: Numbered = False
    better_encoding: Annotated[
        bool, Option("-E", "Price a cut by the number of possible cuts, not of rows.")
    ] = False
    kononenko: Annotated[bool, Option("-K", "Judge cuts by Kononenko's criterion.")] = False
    invert: InvertColumns = False
    columns: Columns = "first-last"
    precision: Precision = 6
    spread_weight: SpreadWeight = False

    def train(self, data: Dataset) -> Bins:
        style = BinStyle(self.binary, self.numbered, self.precision, self.spread_weight)
        return style.bins(data, self.cuts(data))

    def cuts(self, data: Dataset) -> dict[int, Floats]:
        """The cut points of each numeric attribute in the range."""
        data = data.labelled()
        columns = numeric_columns(data.header, self.columns, self.invert)[::-1]
        if (data.weights != np.floor(data.weights)).any():
            sort = _sort_in_turn
        else:
            sort = _sort_listed if data.is_sparse else _sort_freely
        splitter = EntropySplitter(len(data.header.classes), self.better_encoding, self.kononenko)
        return {
            column: splitter.cuts(*rows)
            for column, rows in zip(columns, sort(data, columns), strict=True)
        }


def _sort_in_turn(data: Dataset, columns: Sequence[int]) -> Iterator[_Sorted]:
    """Sums of fractions depend on the order of ties, so each sort starts from the one before."""
    labels, sizes = data.y, np.ones(len(data), dtype=np.intp)
    order = np.arange(len(data))
    for column in columns:
        values = data.column(column)
        order = order[weka_order(values[order])]
        known = order[~np.isnan(values[order])]
        yield values[known], labels[known], data.weights[known], sizes


def _sort_freely(data: Dataset, columns: Sequence[int]) -> Iterator[_Sorted]:
    labels, sizes = data.y, np.ones(len(data), dtype=np.intp)
    for column in columns:
        yield _sorted(data.column(column), labels, data.weights, sizes)


def _sort_listed(data: Dataset, columns: Sequence[int]) -> Iterator[_Sorted]:
    """All the zeros that a sparse column leaves out become one entry per class."""
    by_column = data.sparse_cells().transposed()
    labels, classes = data.y, len(data.header.classes)
    class_sizes = np.bincount(labels, minlength=classes)
    class_weights = np.bincount(labels, data.weights, classes)
    for column in columns:
        listed = slice(by_column.starts[column], by_column.starts[column + 1])
        rows = by_column.columns[listed]
        own_labels, own_weights = labels[rows], data.weights[rows]
        zero_sizes = class_sizes - np.bincount(own_labels, minlength=classes)
        zero_weights = class_weights - np.bincount(own_labels, own_weights, classes)
        with_zeros = zero_sizes.nonzero()[0]
        yield _sorted(
            np.concatenate([by_column.values[listed], np.zeros(len(with_zeros))]),
            np.concatenate([own_labels, with_zeros]),
            np.concatenate([own_weights, zero_weights[with_zeros]]),
            np.concatenate([np.ones(len(rows), dtype=np.intp), zero_sizes[with_zeros]]),
        )


def _sorted(values: Floats, labels: Ints, weights: Floats, sizes: Ints) -> _Sorted:
    known = values.argsort()[: len(values) - np.count_nonzero(np.isnan(values))]
    return values[known], labels[known], weights[known], sizes[known]
