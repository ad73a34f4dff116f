"""What the schemes share that prepare the data and then train one base on it."""

from collections.abc import Sequence
from typing import Any, Self

from wekalike.plugin import Dataset, Fitted, FittedFilter, Header, Job, Model, fit_many
from wekalike_plugins.classifiers.meta._ensemble import Wrapper


class Preparing(Wrapper):
    """Subclasses write `prepare` and `assemble`. A base that trains in batches still can."""

    min_rows = 0

    def prepare(self, data: Dataset) -> tuple[Any, Job]:
        """What was learnt about the data, and the job of training the base."""
        raise NotImplementedError

    def assemble(self, preparation: Any, base: Fitted) -> Model:
        raise NotImplementedError

    def train(self, data: Dataset) -> Model:
        preparation, job = self.prepare(data)
        return self.assemble(preparation, job.scheme.fit(job.draw()))

    @property
    def trains_together(self) -> bool:
        return self.base.trains_together

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> list[Model]:
        prepared = [scheme.prepare(data) for scheme, data in jobs]
        bases = fit_many([job for _, job in prepared])
        return [
            scheme.assemble(preparation, base)
            for (scheme, _), (preparation, _), base in zip(jobs, prepared, bases, strict=True)
        ]


def check_chain(header: Header, fitted_filter: FittedFilter, base: Fitted) -> None:
    """For a model's `validate`: rows must be able to pass through the filter to the base."""
    if fitted_filter.header.difference_from(header):
        raise ValueError("the filter does not fit the header")
    if base.header.difference_from(fitted_filter.output):
        raise ValueError("the base does not fit the filter's output")
