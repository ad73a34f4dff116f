"""Writing rows without their zeros."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Filter, FilterModel, Option


class SparseForm(FilterModel):
    zeroes_missing: bool

    def transform(self, data: Dataset) -> Dataset:
        cells, pools = data.sparse_cells(), dict(data.pools)
        values = cells.values
        if self.zeroes_missing:
            fills = np.zeros(cells.width)
            for column, attribute in enumerate(data.header.attributes):
                if attribute.is_pooled:
                    pool = pools.get(column, ())
                    blank = Dataset.empty(attribute.nested) if attribute.nested else ""
                    pools[column] = pool if blank in pool else (*pool, blank)
                    fills[column] = pools[column].index(blank)
                elif attribute.is_nominal and not attribute.labels:
                    fills[column] = np.nan
            values = np.where(np.isnan(values), fills[cells.columns], values)
        cells = replace(cells, values=values).keeping(values != 0)
        return Dataset(data.header, cells, data.weights, pools=pools)


class NonSparseToSparse(Filter):
    """Gives every row the sparse form, which leaves out zeros and first labels."""

    zero_missing: Annotated[
        bool, Option("-M", "Turn missing values into 0, the first label or the empty string.")
    ] = False

    def train(self, data: Dataset) -> SparseForm:
        return SparseForm(zeroes_missing=self.zero_missing)
