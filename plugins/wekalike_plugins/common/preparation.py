"""The filters that a scheme runs its data through before it does arithmetic on it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import Array, Dataset, Filter, FittedFilter, Floats, Header, Ints, Record
from wekalike_plugins.common._substitute import substitute
from wekalike_plugins.common.aligned import padded
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.vectors.columns import by_column

_CELLS_PER_BATCH = 2**15
_MOST_CELLS_PER_TABLE = 2**18


class _Table(NamedTuple):
    """What the filters make of each label, and of a missing value."""

    sources: Ints  # by prepared feature: its attribute
    is_nominal: Array  # by prepared feature: whether that attribute is
    cells: Floats  # prepared feature by label, and last for a missing value

    def take(self, features: Ints | slice) -> "_Table":
        return _Table(self.sources[features], self.is_nominal[features], self.cells[features])


class Preparation(Record):
    steps: tuple[FittedFilter, ...]

    @classmethod
    def fit(cls, filters: Iterable[Filter], data: Dataset) -> tuple[Self, Dataset]:
        """The chain as fitted on the training rows, and those rows at its end."""
        steps = []
        for scheme in filters:
            step, data = scheme.fit(data)
            steps.append(step)
        return cls(steps=tuple(steps)), data

    def transform(self, data: Dataset) -> Dataset:
        for step in self.steps:
            data = step.transform(data)
        return data

    def output(self, header: Header) -> Header:
        """Each step must take what comes before it, since `feature_columns` matches no names."""
        for step in self.steps:
            if step.header.difference_from(header):
                raise ValueError("the filters do not fit each other or the header")
            header = step.output
        return header

    def feature_columns(
        self, data: Dataset, limit: float, chosen: Ints | slice = slice(None)
    ) -> Iterator[tuple[slice, Floats]]:
        """Batches of the `chosen` prepared features, by column and padded for `weighted_sums`.

        The filters must leave known numbers as they are. Values are cut off at plus and minus
        `limit`.
        """
        table = self._table and self._table.take(chosen)
        features = self.steps[-1].output.feature_indices
        for rows in batch_slices(len(data), len(features), _CELLS_PER_BATCH, least=32):
            batch = data if rows.stop - rows.start == len(data) else data.take(rows)
            length = padded(len(batch))
            if table is None:
                filtered = by_column(self.transform(batch), np.array(features)[chosen], length)
                yield rows, filtered.clip(-limit, limit)
            else:
                columns = by_column(batch, table.sources, length)
                substitute(columns, table.is_nominal, table.cells, limit)
                yield rows, columns

    @cached_property
    def _table(self) -> _Table | None:
        """Looking cells up spares each filter's pass over them. None for very many labels."""
        header, features = self.steps[0].header, self.steps[-1].output.feature_indices
        sizes = np.array([len(attribute.labels) for attribute in header.attributes])
        sizes[header.class_position] = 0
        if sizes.max() * max(len(features), len(sizes)) > _MOST_CELLS_PER_TABLE:
            return None
        sources = np.array([self._source(feature) for feature in features], dtype=np.intp)
        labels = np.arange(sizes.max() + 1.0)[:, None]
        filtered = self.transform(Dataset(header, np.where(labels < sizes, labels, np.nan)))
        is_nominal = (sizes[sources] > 0).view(np.uint8)
        return _Table(sources, is_nominal, np.ascontiguousarray(filtered.x.T))

    def _source(self, column: int) -> int:
        for step in reversed(self.steps):
            (column,) = step.model.used_columns(step.header, [column])
        return column
