"""A chain of filters."""

from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Dataset,
    Debug,
    Filter,
    FilterModel,
    FittedFilter,
    Ints,
    Option,
    SkipChecks,
)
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


class MultiFilter(Filter):
    """Applies several filters, one after another."""

    debug: Debug = False
    skip_checks: SkipChecks = False
    filters: Annotated[
        tuple[Filter, ...], Option("-F", "A filter with its options; repeat this for each.")
    ] = (AllFilter(),)
    seed: Annotated[
        int, Option("-S", "The seed that every filter with one gets, in place of its own.")
    ] = 1

    def train(self, data: Dataset) -> FilterChain:
        return self.train_and_filter(data)[0]

    def train_and_filter(self, data: Dataset) -> tuple[FilterChain, Dataset]:
        steps = []
        for member in self.filters:
            seeded = member.with_seed(self.seed) if member.seedable else member
            step, data = seeded.fit_nested(data)
            steps.append(step)
        return FilterChain(steps=tuple(steps)), data

    def as_trained(self, model: FilterChain) -> Self:
        return self.replace(filters=tuple(step.trained_scheme for step in model.steps))
