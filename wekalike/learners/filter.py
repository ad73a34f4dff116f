"""Filters, and what fitting one gives."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs, conform
from wekalike.data.dataset import require_dataset
from wekalike.errors import CapabilityError
from wekalike.learners.capabilities import (
    WAIVABLE,
    Handles,
    check_rows,
)
from wekalike.learners.learner import FittedScheme, Learner, Learnt
from wekalike.options.option import Debug, SkipChecks


class FilterModel(Learnt):
    """What a filter has learnt from its first batch. Only `transform` must be written."""

    def transform(self, data: Dataset) -> Dataset:
        """Filter a batch that has the header of the first. Its rows stay in order."""
        raise NotImplementedError(f"{type(self).__name__} must define transform(data).")

    def kept_rows(self, data: Dataset) -> Ints:
        """The numbers of the rows that `transform` keeps. Override this if it drops any."""
        return np.arange(len(data))

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        """The columns of a batch that decide these output columns, and which rows are kept."""
        return range(len(header.attributes))

    def columns_read_as_text(self, header: Header) -> Iterable[int]:
        """The nominal columns in which `transform` takes labels that the first batch lacks."""
        return ()

    def for_predicting(self) -> Self:
        """The model for a classifier to hold, which must treat each row as if it came alone."""
        return self

    def validate(self, header: Header) -> None:
        """Raise `ValueError` unless the model is whole and fits the header.

        This runs on models read from a file, and by default filters one row of missing values.
        A model that hands arrays to an unchecked kernel must check them first.
        """
        try:
            self.transform(Dataset(header, np.full((1, len(header.attributes)), np.nan)))
        except (LookupError, TypeError) as error:
            raise ValueError("the filter does not fit its header") from error


class Filter(Learner):
    """Turns one data set into another. Subclasses write `train`."""

    handles: ClassVar[Handles] = (
        Handles.ANY_ATTRIBUTES | Handles.ANY_CLASS | Handles.UNLABELLED_ROWS | WAIVABLE
    )
    supervised: ClassVar[bool] = False
    min_rows = 0
    fills_in_zeros: ClassVar[bool] = False
    """Whether it maps each cell in place, and 0 to other numbers, so that sparse rows can swell.

    The command line then filters and writes a large batch a few rows at a time.
    """

    debug: Debug = False
    skip_checks: SkipChecks = False

    def train(self, data: Dataset) -> FilterModel:
        """Learn from the first batch. Callers use `fit`."""
        raise NotImplementedError(f"{type(self).__name__} must define train(data).")

    def first_batch(self, model: Any, data: Dataset) -> Dataset:
        """Filter the rows that were learnt from; row samplers treat only these."""
        output: Dataset = model.transform(data)
        return output

    def train_and_filter(self, data: Dataset) -> tuple[FilterModel, Dataset]:
        """`train`, then `first_batch`. Override this instead if one pass gives both."""
        model = self.train(data)
        return model, self.first_batch(model, data)

    def fit(self, data: Dataset) -> tuple["FittedFilter", Dataset]:
        """Learn from the first batch; return the filter for later ones, and this one filtered.

        As in WEKA, the filter gets weights and unlabelled rows whatever it declares.
        """
        self._check_first_batch(data)
        return self._fitted(data.header, *self.train_and_filter(data))

    def fit_without_output(self, data: Dataset) -> "FittedFilter":
        """`fit`, for a caller that passes the first batch to `transform` itself."""
        self._check_first_batch(data)
        model = self.train(data)
        return self._fitted(data.header, model, model.transform(data.take(slice(0))))[0]

    def _check_first_batch(self, data: Dataset) -> None:
        self.check_header(require_dataset(data).header)
        if self.min_rows:
            self._check_row_count(data.labelled() if self.supervised else data)
        check_rows(self.display_name(), self.accepted() | Handles.WEIGHTS, data)

    def _fitted(
        self, header: Header, model: FilterModel, output: Dataset
    ) -> tuple["FittedFilter", Dataset]:
        settings = "".join(word.strip() for word in self.as_trained(model).options())
        relation = f"{output.header.relation}-{self.full_name()}{settings}"
        output = _without_pool_weights(output).with_relation(relation)
        fitted = FittedFilter(scheme=self, header=header, output=output.header, model=model)
        return fitted, output

    def fit_nested(self, data: Dataset) -> tuple["FittedFilter", Dataset]:
        """`fit` for a filter inside another scheme, where weights and classes are checked too."""
        name, handles = self.display_name(), self.accepted()
        self.check_header(data.header)
        check_rows(name, handles, data)
        needs_classes = self.supervised and Handles.UNLABELLED_ROWS not in handles
        if needs_classes and not self.skip_checks and np.isnan(data.targets).any():
            raise CapabilityError(
                f"{name} cannot handle rows with a missing class. Drop them with the "
                "RemoveWithValues filter, or give it -do-not-check-capabilities to leave them out."
            )
        return self.fit(data)


class FittedFilter(FittedScheme):
    """A filter that has seen its first batch."""

    scheme: Filter
    header: Header
    output: Header
    model: FilterModel

    def validate(self) -> None:
        super().validate()
        try:
            self.inputs_for(range(len(self.output.attributes)))
        except LookupError as error:
            raise ValueError("the filter does not make the columns of its output") from error

    def transform(self, data: Dataset) -> Dataset:
        """Filter a later batch."""
        filtered = self.model.transform(self.conform(data))
        return conform(filtered, self.output).with_relation(self.output.relation)

    def kept_rows(self, data: Dataset) -> Ints:
        """The numbers of the rows that `transform` keeps."""
        return self.model.kept_rows(self.conform(data))

    @property
    def inputs(self) -> Inputs:
        """What the filter asks of a later batch."""
        return self.inputs_for(range(len(self.output.attributes)))

    def inputs_for(self, outputs: Sequence[int]) -> Inputs:
        """What it asks if only these columns of its output are used."""
        inputs = Inputs.using(self.header, self.model.used_columns(self.header, outputs))
        return replace(inputs, read_as_text=frozenset(self.model.columns_read_as_text(self.header)))

    @property
    def trained_scheme(self) -> Filter:
        return self.scheme.as_trained(self.model)

    def for_predicting(self) -> Self:
        return replace(self, model=self.model.for_predicting())


def _without_pool_weights(data: Dataset) -> Dataset:
    """In WEKA, string and relational attributes leave every filter with weight 1."""
    attributes = data.header.attributes
    if all(attributes[column].weight == 1 for column in data.pools):
        return data
    plain = tuple(replace(each, weight=1.0) if each.is_pooled else each for each in attributes)
    return conform(data, replace(data.header, attributes=plain))
