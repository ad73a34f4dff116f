"""The model of ReplaceMissingValues, which some learners hold too."""

from collections.abc import Iterable, Sequence

import numpy as np

from wekalike.plugin import Dataset, FilterModel, Floats, Header, SparseCells
from wekalike_plugins.common.recoding import recode


class FillValues(FilterModel):
    fills: Floats  # by column; NaN where values stay missing

    def transform(self, data: Dataset) -> Dataset:
        cells = data.cells
        if isinstance(cells, SparseCells):
            fills = self.fills[cells.columns[np.isnan(cells.values)]]
        else:
            fills = self.fills[np.isnan(cells).any(axis=0)]
        if np.isnan(fills).all():  # Such as where only the class is missing.
            return data
        return recode(
            data,
            data.header,
            lambda values, columns: np.where(np.isnan(values), self.fills[columns], values),
        )

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs
