"""How attributes become a network's inputs."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import (
    Array,
    DataError,
    Dataset,
    Floats,
    Header,
    Int32s,
    Ints,
    Record,
    SparseCells,
)
from wekalike_plugins.common.network._encoding import encode_labels, encode_numbers
from wekalike_plugins.common.network.summary import summarise

INPUT_BOUND = 1e6
"""Inputs are held within this, so that no value of a new row can overflow float32."""


class Inputs(NamedTuple):
    """Encoded rows."""

    numbers: Array  # float32
    hot: Int32s  # for each one-hot attribute, the input that is 1; -1 if the value is missing

    def take(self, rows: Ints | slice) -> "Inputs":
        return Inputs(self.numbers[rows], self.hot[rows])


class Layout:
    """Numeric and two-label attributes are one input each; then the others are one per label."""

    def __init__(self, header: Header) -> None:
        features = np.array(header.feature_indices, dtype=np.intp)
        sizes = np.array([len(feature.labels) for feature in header.features], dtype=np.intp)
        self.number_columns = features[sizes <= 2]
        self.is_label = sizes[sizes <= 2] > 0
        self.hot_columns = features[sizes > 2]
        self.hot_sizes = sizes[sizes > 2]
        bounds = np.cumsum([len(self.number_columns), *self.hot_sizes], dtype=np.intp)
        self.first_inputs = bounds[:-1]
        self.inputs = int(bounds[-1])


class InputScaling(Record):
    """Each of `Layout.number_columns` becomes (cell - offset) * factor, or its fill if missing."""

    offsets: Floats
    factors: Floats
    fills: Floats

    def encode(self, data: Dataset) -> Inputs:
        layout = Layout(data.header)
        cells, rows, columns = data.table.cells, data.rows, data.columns
        if isinstance(cells, SparseCells):
            cells, rows, columns = data.values, np.arange(len(rows)), np.arange(len(columns))
        scaling = (self.offsets, self.factors, self.fills, INPUT_BOUND)
        return Inputs(
            encode_numbers(cells, rows, columns[layout.number_columns], *scaling),
            encode_labels(cells, rows, columns[layout.hot_columns], layout.first_inputs),
        )

    def validate(self, layout: Layout) -> None:
        for array in (self.offsets, self.factors, self.fills):
            if array.dtype != np.float64 or array.shape != layout.number_columns.shape:
                raise ValueError("the scaling does not fit the attributes")
            if not np.isfinite(array).all():
                raise ValueError("a scale is not a number")


def standard_scaling(data: Dataset) -> InputScaling:
    """Numbers get mean 0 and deviation 1, and two labels are -1 and +1. Missing is 0."""
    layout = Layout(data.header)
    summary = summarise(data.values, data.weights, layout.number_columns)
    return InputScaling(
        offsets=np.where(layout.is_label, 0.5, summary.means),
        factors=np.where(layout.is_label, 2.0, _inverse(summary.deviations)),
        fills=np.zeros(len(layout.number_columns)),
    )


def unit_scaling(data: Dataset) -> InputScaling:
    """Numbers run from 0 to 1, and missing is their mean. Two labels are 0 and 1, missing 0.5."""
    layout = Layout(data.header)
    summary = summarise(data.values, data.weights, layout.number_columns)
    factors = _inverse(summary.highs - summary.lows)
    return InputScaling(
        offsets=np.where(layout.is_label, 0.0, summary.lows),
        factors=np.where(layout.is_label, 1.0, factors),
        fills=np.where(layout.is_label, 0.5, (summary.means - summary.lows) * factors),
    )


def usable_rows(data: Dataset) -> Dataset:
    """The rows that have weight. Refuses data that cannot be scaled."""
    if not (data.weights > 0).all():
        data = data.take(data.weights > 0)
    if not len(data) or not np.isfinite(data.weights).all():
        raise DataError("A network needs finite row weights, and at least one above zero.")
    cells = data.values
    too_large = ((cells > 1e300) | (cells < -1e300)).any(axis=0)
    if too_large.any():
        raise DataError(
            f"Attribute {data.header.names[too_large.argmax()]!r} has a value that is infinite "
            "or beyond 1e300, which a network cannot scale. Write ? for it."
        )
    return data


def _inverse(values: Floats) -> Floats:
    """0 for 0, which silences a constant column."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 1e-300)
