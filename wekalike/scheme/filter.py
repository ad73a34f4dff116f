"""Filters, and what fitting one gives."""

from typing import Any, ClassVar, Self

from wekalike.data import Dataset, Header
from wekalike.data.conform import conform
from wekalike.scheme.base import Scheme
from wekalike.scheme.capabilities import WAIVABLE, Handles, check_class, check_features
from wekalike.scheme.option import Debug, SkipChecks
from wekalike.scheme.record import Record


class FilterModel(Record):
    """What a filter has learnt from its first batch."""

    def transform(self, data: Dataset) -> Dataset:
        """Filter a batch that has the header of the first."""
        raise NotImplementedError(f"{type(self).__name__} must define transform(data).")

    def validate(self, header: Header) -> None:
        """As `Model.validate`."""


class Filter(Scheme):
    """Turns one data set into another. Subclasses write `train`."""

    handles: ClassVar[Handles] = (
        Handles.ANY_ATTRIBUTES | Handles.ANY_CLASS | Handles.UNLABELLED_ROWS | WAIVABLE
    )
    supervised: ClassVar[bool] = False
    """Whether the filter needs a class, of a kind in `handles`."""

    debug: Debug = False
    skip_checks: SkipChecks = False

    def train(self, data: Dataset) -> FilterModel:
        """Learn from the first batch. Callers use `fit`."""
        raise NotImplementedError(f"{type(self).__name__} must define train(data).")

    def first_batch(self, model: Any, data: Dataset) -> Dataset:
        """Filter the rows that were learnt from; row samplers treat only these."""
        output: Dataset = model.transform(data)
        return output

    def as_trained(self, model: Any) -> Self:
        """The options as WEKA shows them after the first batch."""
        return self

    def capabilities(self) -> Handles:
        return self.handles

    def fit(self, data: Dataset) -> tuple["FittedFilter", Dataset]:
        """Learn from the first batch; return the filter for later ones, and this one filtered."""
        name = type(self).__name__
        handles = self.capabilities() | WAIVABLE if self.skip_checks else self.capabilities()
        check_features(name, handles, data.header)
        if self.supervised:
            check_class(name, handles, data.header)
        model = self.train(data)
        output = self.first_batch(model, data)
        settings = "".join(word.strip() for word in self.as_trained(model).options())
        relation = f"{output.header.relation}-{self.full_name()}{settings}"
        output = output.with_relation(relation)
        fitted = FittedFilter(scheme=self, header=data.header, output=output.header, model=model)
        return fitted, output


class FittedFilter(Record):
    """A filter that has seen its first batch."""

    scheme: Filter
    header: Header
    output: Header
    model: FilterModel

    def transform(self, data: Dataset) -> Dataset:
        """Filter a later batch."""
        filtered = self.model.transform(conform(data, self.header))
        return filtered.with_relation(self.output.relation)
