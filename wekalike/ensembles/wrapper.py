"""Schemes over one base."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs
from wekalike.ensembles.members import check_members, combined_inputs
from wekalike.learners.capabilities import Handles
from wekalike.learners.classifier import Base, Classifier, Fitted
from wekalike.learners.densities import Densities
from wekalike.learners.filter import FittedFilter
from wekalike.learners.fitting import Job, fit_many
from wekalike.learners.model import Model, Threshold

_DEFAULT_BATCH_SIZE = "100"


class Wrapper(Classifier):
    """A classifier with a base scheme, `-W`. It takes the data that the base takes, and weights."""

    reseeds_base: ClassVar[bool] = False
    """Whether the base trains with seeds that are drawn from this scheme's."""

    base: Base

    def capabilities(self) -> Handles:
        return self.base.capabilities() | Handles.WEIGHTS

    def display_name(self) -> str:
        return f"{type(self).__name__} over {self.base.display_name()}"

    def as_trained(self, model: Any) -> Self:
        if isinstance(model, WrappedModel):
            return self.replace(base=model.wrapped.trained_scheme)
        return self

    def share_batch_size(self) -> None:
        """WEKA keeps one `-batch-size`, the base's, and prints it at both levels."""
        if self.batch_size != _DEFAULT_BATCH_SIZE:
            object.__setattr__(self, "base", self.base.replace(batch_size=self.batch_size))
        object.__setattr__(self, "batch_size", self.base.batch_size)


class Preparing(Wrapper):
    """A wrapper that prepares data for its base. Subclasses write `prepare` and `assemble`.

    A base that trains several models together can still do so.
    """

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
    """For a model's `validate`: raise unless the header, the filter and the base fit together."""
    if fitted_filter.header.difference_from(header):
        raise ValueError("the filter does not fit the header")
    if base.header.difference_from(fitted_filter.output):
        raise ValueError("the base does not fit the filter's output")


class WrappedModel(Model):
    """The model of a scheme that wraps one base. By default it predicts as the base does."""

    @property
    def wrapped(self) -> Fitted:
        raise NotImplementedError(f"{type(self).__name__} must define wrapped.")

    def base_rows(self, data: Dataset) -> Dataset:
        """The rows as the base is to see them."""
        return data

    def distribution(self, data: Dataset) -> Floats:
        return self.wrapped.raw_distribution(self.base_rows(data))

    def class_densities(self, data: Dataset) -> Densities | None:
        inner = self.wrapped
        while isinstance(inner.model, WrappedModel):
            inner = inner.model.wrapped
        if type(inner.model).class_densities is Model.class_densities:
            return None  # Every evaluation asks, so the rows are converted only if it may pay.
        rows = self.base_rows(data)
        return self.wrapped.densities(rows) if len(rows) == len(data) else None

    def decision_threshold(self, header: Header) -> Threshold | None:
        inner = self.wrapped.header
        threshold = self.wrapped.threshold
        if threshold is None or inner.classes[threshold.label] not in header.classes:
            return threshold
        return threshold._replace(label=header.classes.index(inner.classes[threshold.label]))

    def tuned_values(self, header: Header) -> dict[str, float]:
        return self.wrapped.tuned_values()

    def measures(self, header: Header) -> dict[str, float]:
        return self.tuned_values(header)

    def graph(self, header: Header) -> str | None:
        return self.wrapped.model.graph(self.wrapped.header)

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, [self.wrapped])

    def validate(self, header: Header) -> None:
        check_members([self.wrapped], header)
