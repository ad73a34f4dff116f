"""Writing rows in full."""

from wekalike.plugin import Dataset, Filter, FilterModel
from wekalike_plugins.common.recoding import with_dense_rows


class DenseForm(FilterModel):
    def transform(self, data: Dataset) -> Dataset:
        return with_dense_rows(data)


class SparseToNonSparse(Filter):
    """Gives every row the dense form, which lists all its values."""

    def train(self, data: Dataset) -> DenseForm:
        return DenseForm()
