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
from wekalike_plugins.common.network._encoding import (
    encode_gaps,
    encode_labels,
    encode_numbers,
    encode_positions,
)
from wekalike_plugins.common.network.summary import summarise

INPUT_BOUND = 1e6
"""Inputs are held within this, so that no value of a new row can overflow float32."""
_LARGEST_CELL = 1e300


class Inputs(NamedTuple):
    """Encoded rows."""

    numbers: Array  # float32
    hot: Int32s  # for each one-hot attribute and missing flag, the input that is 1; or -1
    positions: Array = np.empty((0, 0), dtype=np.float32)  # of binned columns, among their knots
    knot_starts: Ints = np.zeros(1, dtype=np.intp)  # each binned column's first input, and the end

    def take(self, rows: Ints | slice) -> "Inputs":
        positions = self.positions[rows] if self.positions.size else self.positions
        return Inputs(self.numbers[rows], self.hot[rows], positions, self.knot_starts)

    def empty_like(self, rows: int) -> "Inputs":
        numbers, hot, positions = (np.empty((rows, part.shape[1]), part.dtype) for part in self[:3])
        return Inputs(numbers, hot, positions, self.knot_starts)

    def put(self, rows: slice, inputs: "Inputs") -> None:
        self.numbers[rows], self.hot[rows] = inputs.numbers, inputs.hot
        if self.positions.size:
            self.positions[rows] = inputs.positions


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


class PiecewiseInputs(Record):
    """Inputs that follow those of the `Layout`: first the missing flags, and then the knots.

    A value gives the two knots around it shares that add up to 1. Beyond the ends it counts as the
    end, and a missing one as the mean.
    """

    flagged: Ints  # Places among `Layout.number_columns`, as are the binned ones.
    binned: Ints
    starts: Ints  # Where each binned column's knots start, and where the last ones end.
    knots: Floats  # Rising, in the attribute's own units.

    def validate(self, layout: Layout) -> None:
        for places in (self.flagged, self.binned):
            if places.ndim != 1 or not np.isin(places, range(len(layout.number_columns))).all():
                raise ValueError("an input is of no attribute")
        starts, knots = self.starts, self.knots
        if starts.shape != (len(self.binned) + 1,) or knots.shape != (starts[-1],):
            raise ValueError("the knots do not fit the attributes")
        if starts[0] != 0 or (starts[1:] <= starts[:-1]).any() or (np.diff(starts) < 2).any():
            raise ValueError("an attribute has fewer than two knots")
        rising = np.delete(knots[1:] > knots[:-1], starts[1:-1] - 1)
        if not (rising.all() and (np.abs(knots) <= _LARGEST_CELL).all()):
            raise ValueError("the knots do not rise")


class InputScaling(Record):
    """Each of `Layout.number_columns` becomes (cell - offset) * factor, or its fill if missing."""

    offsets: Floats
    factors: Floats
    fills: Floats
    piecewise: PiecewiseInputs | None = None

    def input_count(self, header: Header) -> int:
        more = self.piecewise
        return Layout(header).inputs + (len(more.flagged) + len(more.knots) if more else 0)

    def encode(self, data: Dataset) -> Inputs:
        layout = Layout(data.header)
        cells, rows, columns = data.table.cells, data.rows, data.columns
        if isinstance(cells, SparseCells):
            cells, rows, columns = data.values, np.arange(len(rows)), np.arange(len(columns))
        scaling = (self.offsets, self.factors, self.fills, INPUT_BOUND)
        number_columns, more = columns[layout.number_columns], self.piecewise
        numbers = encode_numbers(cells, rows, number_columns, *scaling)
        hot = encode_labels(cells, rows, columns[layout.hot_columns], layout.first_inputs)
        if more is None:
            return Inputs(numbers, hot)
        if len(more.flagged):
            flags = encode_gaps(cells, rows, number_columns[more.flagged], layout.inputs)
            hot = np.hstack([hot, flags])
        binned, means = number_columns[more.binned], self.offsets[more.binned]
        positions = encode_positions(cells, rows, binned, means, more.starts, more.knots)
        return Inputs(numbers, hot, positions, layout.inputs + len(more.flagged) + more.starts)

    def validate(self, layout: Layout) -> None:
        if self.piecewise is not None:
            self.piecewise.validate(layout)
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
    too_large = ((cells > _LARGEST_CELL) | (cells < -_LARGEST_CELL)).any(axis=0)
    if too_large.any():
        raise DataError(
            f"Attribute {data.header.names[too_large.argmax()]!r} has a value that is infinite "
            "or beyond 1e300, which a network cannot scale. Write ? for it."
        )
    return data


def _inverse(values: Floats) -> Floats:
    """0 for 0, which silences a constant column."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 1e-300)
