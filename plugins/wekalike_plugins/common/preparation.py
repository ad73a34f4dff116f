"""The filters that a scheme runs its data through before it does arithmetic on it."""

from collections.abc import Iterable
from typing import Self

from wekalike.plugin import Dataset, Filter, FittedFilter, Header, Record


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
        return self.steps[-1].output if self.steps else header
