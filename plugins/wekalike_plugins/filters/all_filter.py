"""The filter that changes nothing."""

from collections.abc import Iterable, Sequence

from wekalike.plugin import Dataset, Filter, FilterModel, Header


class Unchanged(FilterModel):
    def transform(self, data: Dataset) -> Dataset:
        return data

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs


class AllFilter(Filter):
    """Passes all data through, which rewrites any data file as plain ARFF."""

    def train(self, data: Dataset) -> Unchanged:
        return Unchanged()
