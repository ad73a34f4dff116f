"""Cutting numbers into bins of equal width or equal weight."""

import math
from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Filter, Floats, Option, OptionError, require_memory, warn
from wekalike.plugin.java import log, total, weka_order
from wekalike_plugins.common.options import Columns, IncludeClass, InvertColumns, SpreadWeight
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.filters._bins import (
    Binary,
    Bins,
    BinStyle,
    Numbered,
    Precision,
    equal_width_cuts,
    numeric_columns,
)
from wekalike_plugins.filters._cuts import equal_frequency_cuts

_BYTES_PER_LABEL = 300


class Discretize(Filter):
    """Cuts numeric attributes into bins of equal width, or of equal weight.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import UnsupervisedDiscretize
    >>> fitted, _ = UnsupervisedDiscretize(bins=3, columns="1").fit(wekalike.load_dataset("iris"))
    >>> fitted.model.cuts.round(2).tolist()
    [5.5, 6.7]
    """

    binary: Binary = False
    numbered: Numbered = False
    equal_frequency: Annotated[bool, Option("-F", "Make bins of equal weight.")] = False
    find_bins: Annotated[
        bool, Option("-O", "Choose the number of bins, up to -B, by leave-one-out likelihood.")
    ] = False
    invert: InvertColumns = False
    bins: Annotated[int, Option("-B", "The number of bins.", min=1)] = 10
    bin_weight: Annotated[
        float, Option("-M", "With -F, the weight to aim for in each bin; -1 goes by -B.")
    ] = -1.0
    columns: Columns = "first-last"
    precision: Precision = 6
    spread_weight: SpreadWeight = False
    include_class: IncludeClass = False

    def __post_init__(self) -> None:
        if self.find_bins and self.equal_frequency:
            raise OptionError("Discretize -O chooses among bins of equal width, so not with -F.")

    def train(self, data: Dataset) -> Bins:
        header = data.header
        if self.binary and (header.class_index is None or self.include_class):
            raise OptionError(
                f"{type(self).__name__} -D needs a class that it leaves alone. Choose one with "
                "-c, and do without -unset-class-temporarily."
            )
        if self.bin_weight > 0 and not self.equal_frequency:
            warn("Discretize -M has no effect without -F.")
        columns = numeric_columns(header, self.columns, self.invert)
        if header.class_index in columns and not self.include_class:
            columns.remove(header.class_position)
        if self.equal_frequency:
            cuts = {column: self._equal_frequency(data, column) for column in columns}
        else:
            cuts = self._equal_width(data, columns)
        style = BinStyle(self.binary, self.numbered, self.precision, self.spread_weight)
        return style.bins(data, cuts)

    def bin_count(self, weight: float) -> int:
        """How many bins of equal weight to make of known values that weigh so much."""
        return self.bins

    def _equal_width(self, data: Dataset, columns: list[int]) -> dict[int, Floats]:
        require_memory(_BYTES_PER_LABEL * self.bins * len(columns), f"Making {self.bins:,} bins")
        least, greatest = (ends.tolist() for ends in column_ranges(data))
        cuts = {}
        for column in columns:
            ends = least[column], greatest[column]
            cuts[column] = equal_width_cuts(*ends, self.bins)
            if self.find_bins and len(cuts[column]):
                cuts[column] = equal_width_cuts(*ends, self._likeliest_count(data, column, *ends))
        return cuts

    def _equal_frequency(self, data: Dataset, column: int) -> Floats:
        values = data.column(column)
        order = weka_order(values)
        known = order[~np.isnan(values[order])]
        weights = data.weights[known]
        weight = total(weights)
        if self.bin_weight > 0:
            target, most_cuts = self.bin_weight, math.modf(weight / self.bin_weight)[1]
        else:
            bins = self.bin_count(weight)
            target, most_cuts = weight / bins, bins - 1
        return equal_frequency_cuts(values[known], weights, weight, target, most_cuts)

    def _likeliest_count(self, data: Dataset, column: int, least: float, greatest: float) -> int:
        values = data.column(column)
        best, best_score = 1, math.inf
        # Every bin must weigh 2 or more, so there cannot be more bins than rows.
        for count in range(1, min(self.bins, len(values)) + 1):
            width = (greatest - least) / count
            with np.errstate(all="ignore"):
                # Missing values, and those that rounding leaves above the last end, drop out.
                places = np.searchsorted(least + np.arange(1, count + 1) * width, values)
                weights = np.bincount(places, data.weights, count + 1)[:count]
                score = total(-weights * log((weights - 1) / width))
            if (weights >= 2).all() and score < best_score:
                best, best_score = count, score
        return best
