"""The filter that changes nothing."""

from wekalike.plugin import Dataset, Filter, FilterModel


class Unchanged(FilterModel):
    def transform(self, data: Dataset) -> Dataset:
        return data


class AllFilter(Filter):
    """Passes all data through, which rewrites any data file as plain ARFF."""

    def train(self, data: Dataset) -> Unchanged:
        return Unchanged()
