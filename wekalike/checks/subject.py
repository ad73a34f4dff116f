"""A scheme under test. Classifiers and filters differ only in how they are fitted and applied."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wekalike.arrays import Floats
from wekalike.checks import samples
from wekalike.data import Attribute, Dataset
from wekalike.formats import arff_text
from wekalike.scheme.base import Scheme
from wekalike.scheme.capabilities import Handles
from wekalike.scheme.classifier import Classifier, Fitted
from wekalike.scheme.filter import Filter, FittedFilter

_TOLERANCE = 1e-6


class CheckFailedError(Exception):
    """Says what a scheme did wrong."""


class NotApplicableError(Exception):
    """Says why a check does not apply to a scheme."""


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise CheckFailedError(otherwise)


@dataclass(frozen=True, eq=False)
class Result:
    """All that a fitted scheme makes of some rows."""

    numbers: Floats
    """The distributions, or the filtered cells."""
    text: str

    def equals(self, other: "Result") -> bool:
        same_numbers = np.array_equal(self.numbers, other.numbers, equal_nan=True)
        return same_numbers and self.text == other.text

    def is_close_to(self, other: "Result") -> bool:
        same_shape = self.numbers.shape == other.numbers.shape
        return same_shape and np.allclose(
            self.numbers, other.numbers, atol=_TOLERANCE, equal_nan=True
        )


@dataclass(frozen=True, eq=False)
class Trial:
    """One fit and its use."""

    fitted: Fitted | FittedFilter
    result: Result
    first_batch: str = ""
    """What a filter made of its training rows, as ARFF."""

    def equals(self, other: "Trial") -> bool:
        return self.result.equals(other.result) and self.first_batch == other.first_batch


class Subject:
    """A scheme, with training and test rows for one kind of class."""

    def __init__(self, scheme: Classifier | Filter, target: Attribute) -> None:
        self.scheme = scheme
        self.handles = _dependable_capabilities(scheme)
        self.training = samples.sample(self.handles, target, seed=1)
        self.test = samples.sample(self.handles, target, seed=2)
        if isinstance(scheme, Filter) and target.is_numeric:
            # A filter that makes labels of the class may refuse values that it has not seen.
            self.test = samples.with_class_cells(self.test, self.training.targets)

    @cached_property
    def usual(self) -> Trial:
        """The trial on the plain sample, which most checks compare with."""
        return self.trial(self.training)

    def awkward_training_sets(self) -> Iterator[Dataset]:
        """The usual rows, and then each variation of them that the scheme declares it handles."""
        yield self.training
        yield samples.with_class_cells(self.training, self.training.targets[1])
        if Handles.MISSING_VALUES in self.handles:
            yield samples.with_gaps(self.training)
        if Handles.WEIGHTS in self.handles:
            yield samples.with_uneven_weights(self.training)

    def trial(self, training: Dataset, test: Dataset | None = None) -> Trial:
        """Fit and apply, and fail unless what comes out is well formed."""
        test = self.test if test is None else test
        if isinstance(self.scheme, Filter):
            fitted_filter, first_batch = self.scheme.fit(training)
            return Trial(fitted_filter, result_of(fitted_filter, test), arff_text(first_batch))
        fitted = self.scheme.fit(training)
        return Trial(fitted, result_of(fitted, test))


def _dependable_capabilities(scheme: Classifier | Filter) -> Handles:
    """What a filter converts cannot be known, so the classifiers behind one limit the data."""
    handles, parts = scheme.capabilities(), list(_nested_parts(scheme))
    if any(isinstance(part, Filter) for part in parts):
        for part in parts:
            if isinstance(part, Classifier):
                handles &= part.capabilities() | ~Handles.ANY_ATTRIBUTES
    return handles


def _nested_parts(scheme: Scheme) -> Iterator[Scheme]:
    for part in scheme.parts():
        yield part
        yield from _nested_parts(part)


def result_of(fitted: Fitted | FittedFilter, data: Dataset) -> Result:
    return _predicted(fitted, data) if isinstance(fitted, Fitted) else _filtered(fitted, data)


def _predicted(fitted: Fitted, data: Dataset) -> Result:
    distribution, predictions = fitted.distribution(data), np.asarray(fitted.predict(data))
    expect(predictions.shape == (len(data),), "predict does not return one value per row")
    if fitted.header.class_attribute.is_nominal:
        sums = distribution.sum(axis=1)
        expect(np.isfinite(sums).all(), "distribution returns NaN or infinite probabilities")
        is_whole = (np.abs(sums - 1) < _TOLERANCE) | (sums == 0)
        expect(is_whole.all(), f"a row of probabilities adds up to {sums[is_whole.argmin()]:g}")
        is_label = np.isin(predictions, np.arange(fitted.header.outputs)) | np.isnan(predictions)
        expect(is_label.all(), "predict returns a value that is not the index of a label")
    else:
        expect(not np.isinf(distribution).any(), "distribution returns an infinite number")
    text = fitted.describe()
    expect(isinstance(text, str), "describe does not return a string")
    return Result(np.column_stack([distribution, predictions]), text)


def _filtered(fitted: FittedFilter, data: Dataset) -> Result:
    output = fitted.transform(data)
    expect(
        len(output) == len(fitted.kept_rows(data)),
        f"transform turns {len(data)} rows into {len(output)}, and kept_rows does not say which",
    )
    return Result(output.values, arff_text(output))
