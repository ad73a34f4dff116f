"""Marking outliers by Tukey's fences."""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    RANGE,
    Attribute,
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Header,
    Ints,
    Option,
    OptionError,
)
from wekalike_plugins.common.recoding import (
    append_columns,
    with_dense_rows,
)
from wekalike_plugins.filters._bins import (
    numeric_columns,
)
from wekalike_plugins.filters._sampling import WITHOUT_WEIGHTS

_MARKS = ("Outlier", "ExtremeValue")


class Fences(FilterModel):
    output: Header
    columns: Ints
    quartiles: Floats  # the lower ones, the medians and the upper ones
    outlier_factor: float
    extreme_factor: float
    extremes_are_outliers: bool
    per_attribute: bool
    offsets: bool

    def transform(self, data: Dataset) -> Dataset:
        values = data.select(self.columns).values
        lower, medians, upper = self.quartiles
        with np.errstate(all="ignore"):
            spreads = upper - lower
            outliers, extremes = (
                (values > upper + factor * spreads) | (values < lower - factor * spreads)
                for factor in (self.outlier_factor, self.extreme_factor)
            )
            marks = [outliers if self.extremes_are_outliers else outliers & ~extremes, extremes]
            if not self.per_attribute:
                marks = [each.any(axis=1, keepdims=True) for each in marks]
            elif self.offsets:
                marks.append((values - medians) / spreads)
        added = np.stack(marks, axis=2, dtype=np.float64)
        added = added.reshape(len(data), added.shape[1] * len(marks))
        return with_dense_rows(append_columns(data, self.output, added))


class InterquartileRange(Filter):
    """Appends attributes that mark the rows with values far outside the middle half.

    The quartiles are the medians of the lower and the upper half of the first batch's known
    values. Weights play no part, and the class is not looked at.

    References
    ----------
    Tukey (1977), Exploratory Data Analysis.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import InterquartileRange
    >>> _, marked = InterquartileRange(outlier_factor=1.5).fit(wekalike.load_dataset("iris"))
    >>> marked.header.names[5], int(marked.column(5).sum())
    ('Outlier', 4)
    """

    handles = WITHOUT_WEIGHTS

    columns: Annotated[
        str, Option("-R", "The attributes to look at, as in 1,3-5,last.", codec=RANGE)
    ] = "first-last"
    outlier_factor: Annotated[
        float,
        Option("-O", "An outlier lies this many interquartile ranges beyond a quartile.", min=0),
    ] = 3.0
    extreme_factor: Annotated[
        float | None, Option("-E", "The same for an extreme value; by default twice -O.")
    ] = None
    extremes_are_outliers: Annotated[
        bool, Option("-E-as-O", "Mark extreme values as outliers too.")
    ] = False
    per_attribute: Annotated[bool, Option("-P", "Mark each attribute by itself.")] = False
    offsets: Annotated[
        bool, Option("-M", "Also give (value - median) / interquartile range. Implies -P.")
    ] = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "per_attribute", self.per_attribute or self.offsets)
        object.__setattr__(self, "extreme_factor", self._extreme_factor)
        if self._extreme_factor <= self.outlier_factor:
            raise OptionError(
                f"InterquartileRange -E {self._extreme_factor:g} must be above "
                f"-O {self.outlier_factor:g}."
            )

    def train(self, data: Dataset) -> Fences:
        header = data.header
        columns = numeric_columns(header, self.columns, False)
        columns = [column for column in columns if column != header.class_index]
        added = [Attribute.nominal(mark, ("no", "yes")) for mark in _MARKS]
        if self.per_attribute:
            added = [
                replace(mark, name=f"{source.name}_{mark.name}", weight=source.weight)
                for source in map(header.attributes.__getitem__, columns)
                for mark in added + [Attribute("Offset")] * self.offsets
            ]
        quartiles = [_quartiles(values) for values in data.select(columns).values.T]
        return Fences(
            output=replace(header, attributes=(*header.attributes, *added)),
            columns=np.array(columns, dtype=np.intp),
            quartiles=np.array(quartiles, dtype=np.float64).reshape(-1, 3).T.copy(),
            outlier_factor=self.outlier_factor,
            extreme_factor=self._extreme_factor,
            extremes_are_outliers=self.extremes_are_outliers,
            per_attribute=self.per_attribute,
            offsets=self.offsets,
        )

    @property
    def _extreme_factor(self) -> float:
        return 2 * self.outlier_factor if self.extreme_factor is None else self.extreme_factor


def _quartiles(values: Floats) -> list[float]:
    known = np.sort(values[~np.isnan(values)])
    if not len(known):
        return [math.nan] * 3
    half = max(len(known) // 2, 1)
    return [_median(known[:half]), _median(known), _median(known[-half:])]


def _median(rising: Floats) -> float:
    below, above = float(rising[(len(rising) - 1) // 2]), float(rising[len(rising) // 2])
    return below if below == above else (below + above) / 2
