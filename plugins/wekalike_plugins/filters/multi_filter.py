"""A chain of filters."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import Dataset, Filter, FilterModel, FittedFilter, Header, Ints, Option
from wekalike.plugin.options import Debug, SkipChecks
from wekalike_plugins.filters.all_filter import AllFilter


class FilterChain(FilterModel):
    steps: tuple[FittedFilter, ...]

    def transform(self, data: Dataset) -> Dataset:
        for step in self.steps:
            data = step.transform(data)
        return data

    def kept_rows(self, data: Dataset) -> Ints:
        rows = np.arange(len(data))
        for step in self.steps:
            rows, data = rows[step.kept_rows(data)], step.transform(data)
        return rows

    def for_predicting(self) -> Self:
        return type(self)(steps=tuple(step.for_predicting() for step in self.steps))

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        for step in reversed(self.steps):
            outputs = step.inputs_for(outputs).used
        return outputs

    def columns_read_as_text(self, header: Header) -> Iterable[int]:
        return self.steps[0].inputs.read_as_text if self.steps else ()


class MultiFilter(Filter):
    """Applies several filters, one after another."""

    debug: Debug = False
    skip_checks: SkipChecks = False
    filters: Annotated[
        tuple[Filter, ...], Option("-F", "A filter with its options; repeat this for each.")
    ] = (AllFilter(),)
    seed: Annotated[
        int, Option("-S", "The seed of each filter whose own is left at its default.")
    ] = 1

    def train(self, data: Dataset) -> FilterChain:
        return self.train_and_filter(data)[0]

    def train_and_filter(self, data: Dataset) -> tuple[FilterChain, Dataset]:
        steps = []
        for member in self.filters:
            step, data = member.with_seed_unless_chosen(self.seed).fit_nested(data)
            steps.append(step)
        return FilterChain(steps=tuple(steps)), data

    def with_seed(self, seed: int) -> Self:
        return super().with_seed(seed).with_parts(Filter.with_default_seed)

    def as_trained(self, model: FilterChain) -> Self:
        return self.replace(filters=tuple(step.trained_scheme for step in model.steps))
