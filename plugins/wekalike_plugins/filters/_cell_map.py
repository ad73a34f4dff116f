"""The model of the filters that work out each number anew."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Bools,
    DataError,
    Dataset,
    FilterModel,
    Floats,
    Header,
    Kind,
)
from wekalike.plugin.files import date_pattern
from wekalike_plugins.common.recoding import recode, replace_attributes

_DATES_TRIED = 1000


class CellMap(FilterModel):
    """Subclasses write `convert`. Missing values stay missing."""

    output: Header
    chosen: Bools  # by column; the others are copied

    def convert(self, values: Floats, columns: Array) -> Floats:
        raise NotImplementedError

    def transform(self, data: Dataset) -> Dataset:
        def convert(values: Floats, columns: Array) -> Floats:
            is_converted = self.chosen[columns] & ~np.isnan(values)
            return np.where(is_converted, self.convert(values, columns), values)

        with np.errstate(all="ignore"):
            return recode(data, self.output, convert) if self.chosen.any() else data

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs

    def with_scaled_dates_numeric(self, data: Dataset) -> Self:
        """A date stays one only if its format can show the results, as after adding a day."""
        dates = {
            column: [Attribute(each.name, weight=each.weight)]
            for column, each in enumerate(data.header.attributes)
            if each.kind is Kind.DATE and self.chosen[column]
        }
        if not dates:
            return self
        as_numbers = replace(self, output=replace_attributes(self.output, dates)[0])
        results = as_numbers.transform(data.take(slice(None, None, len(data) // _DATES_TRIED + 1)))
        scaled = {
            column: numeric
            for column, numeric in dates.items()
            if not _are_dates(results.column(column), data.header.attributes[column].date_format)
        }
        return replace(self, output=replace_attributes(self.output, scaled)[0])


def marked(header: Header, columns: Iterable[int]) -> Bools:
    return np.isin(np.arange(len(header.attributes)), list(columns))


def finite_or_missing(values: Array) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)


def _are_dates(values: Floats, date_format: str) -> bool:
    """Values that are all within a day of 1970's start are results of scaling, and no dates."""
    known, pattern = values[~np.isnan(values)], date_pattern(date_format)
    if len(known) and np.abs(known).max() < 86_400_000:
        return False
    try:
        return all(pattern.parse(pattern.format(value)) == value for value in known.tolist())
    except (DataError, OverflowError, ValueError):
        return False
