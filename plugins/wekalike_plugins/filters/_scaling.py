"""The model of Normalize and Standardize."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from wekalike.plugin import Array, Attribute, DataError, Dataset, FilterModel, Floats, Header, Kind
from wekalike_plugins.common.options import treated
from wekalike_plugins.common.recoding import recode, replace_attributes


class Scaling(FilterModel):
    """Turns x into (x - shift) / spread * factor + offset, with one of each per column."""

    shifts: Floats
    spreads: Floats
    factors: Floats
    offsets: Floats
    output: Header | None = None  # None if it is the input's

    @classmethod
    def of_numbers(
        cls,
        header: Header,
        include_class: bool,
        *,
        shifts: Floats,
        spreads: Floats,
        factors: Floats | float = 1.0,
        offsets: Floats | float = -0.0,  # Adding -0 changes no number, not even the sign of a zero.
    ) -> Self:
        """Scale numbers and dates alone, whatever is given for the others. Dates turn numeric."""
        numeric = np.array([attribute.is_numeric for attribute in header.attributes], dtype=bool)
        scaled = numeric & treated(header, include_class)
        dates = {
            column: [Attribute(attribute.name, weight=attribute.weight)]
            for column, attribute in enumerate(header.attributes)
            if attribute.kind is Kind.DATE and scaled[column]
        }
        return cls(
            shifts=np.where(scaled, shifts, 0.0),
            spreads=np.where(scaled, spreads, 1.0),
            factors=np.where(scaled, factors, 1.0),
            offsets=np.where(scaled, offsets, -0.0),
            output=replace_attributes(header, dates)[0] if dates else None,
        )

    def transform(self, data: Dataset) -> Dataset:
        def convert(values: Floats, columns: Array) -> Floats:
            scaled: Floats = values - self.shifts[columns]
            scaled /= self.spreads[columns]
            scaled *= self.factors[columns]
            scaled += self.offsets[columns]
            lost = np.isnan(scaled) & ~np.isnan(values)
            if lost.any():
                name = data.header.names[columns[lost.any(axis=0)][0]]
                raise DataError(
                    f"Attribute {name!r} cannot be scaled, since it has infinite or huge values. "
                    "Write ? for them, or drop the attribute."
                )
            return scaled

        with np.errstate(all="ignore"):
            return recode(data, self.output or data.header, convert)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs
