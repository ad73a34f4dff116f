"""The models of the filters that only choose or copy columns."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from wekalike.plugin import Dataset, FilterModel, Header, Ints
from wekalike_plugins.common.recoding import check_sources, copy_values, recode


def check_columns(columns: Ints, header: Header) -> None:
    if columns.ndim != 1 or ((columns < 0) | (columns >= len(header.attributes))).any():
        raise ValueError("the chosen columns are not in the header")


class ColumnChoice(FilterModel):
    columns: Ints

    @classmethod
    def of(cls, columns: Iterable[int]) -> Self:
        return cls(columns=np.fromiter(columns, dtype=np.intp))

    def transform(self, data: Dataset) -> Dataset:
        chosen = data.select(self.columns)
        return chosen if len(self.columns) else chosen.take(self.kept_rows(data))

    def validate(self, header: Header) -> None:
        check_columns(self.columns, header)
        super().validate(header)

    def kept_rows(self, data: Dataset) -> Ints:
        return np.arange(len(data) if len(self.columns) else 0)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [int(self.columns[output]) for output in outputs]


class ColumnCopies(FilterModel):
    output: Header
    sources: Ints

    def transform(self, data: Dataset) -> Dataset:
        return recode(data, self.output, copy_values, self.sources)

    def validate(self, header: Header) -> None:
        check_sources(self.sources, self.output, header)
        super().validate(header)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [int(self.sources[output]) for output in outputs]
