"""Writing rows in full."""

import numpy as np

from wekalike.plugin import Dataset, Filter, FilterModel


class DenseForm(FilterModel):
    def transform(self, data: Dataset) -> Dataset:
        # Only the rows' form changes. Sparse cells are not filled in until they are written.
        dense = np.zeros(len(data), dtype=bool)
        return Dataset(data.header, data.cells, data.weights, pools=data.pools, sparse_rows=dense)


class SparseToNonSparse(Filter):
    """Gives every row the dense form, which lists all its values."""

    def train(self, data: Dataset) -> DenseForm:
        return DenseForm()
