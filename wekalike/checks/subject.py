"""A learner under test, with the rows that it is fitted to and applied to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from wekalike.arrays import Floats
from wekalike.checks import samples
from wekalike.checks.check import NotApplicableError
from wekalike.data import Attribute, Dataset, Header
from wekalike.errors import CapabilityError
from wekalike.learners.capabilities import Handles
from wekalike.learners.learner import FittedScheme

TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Result:
    """A fitted scheme's output for some rows, in the form that the checks compare."""

    numbers: Floats
    """The distributions, or the filtered cells."""
    text: str = ""

    def equals(self, other: "Result") -> bool:
        same_numbers = np.array_equal(self.numbers, other.numbers, equal_nan=True)
        return same_numbers and self.text == other.text

    def is_close_to(self, other: "Result") -> bool:
        same_shape = self.numbers.shape == other.numbers.shape
        return same_shape and np.allclose(
            self.numbers, other.numbers, atol=TOLERANCE, equal_nan=True
        )


@dataclass(frozen=True, eq=False)
class Trial:
    """One fit and its use."""

    fitted: Any
    result: Result
    by_product: str = ""
    """Whatever else the fit gave, such as a filter's first batch."""

    def equals(self, other: "Trial") -> bool:
        return self.result.equals(other.result) and self.by_product == other.by_product


class Subject:
    """A scheme that is being checked, with training and test rows for one type of class.

    Each kind of learner has a subclass, which says how it is fitted and applied.
    """

    def __init__(self, scheme: Any, target: Attribute) -> None:
        self.scheme = scheme
        self.handles = self.dependable_capabilities()
        self.training = samples.sample(self.handles, target, seed=1)
        self.test = samples.sample(self.handles, target, seed=2)

    def __str__(self) -> str:
        return f"a {self.training.header.class_attribute.kind.value} class"

    @classmethod
    def for_each_class(cls, scheme: Any) -> list[Self]:
        handles = scheme.capabilities()
        if not scheme.supervised and not handles & Handles.ANY_CLASS:
            handles = Handles.NOMINAL_CLASS
        targets = samples.class_attributes(handles)
        return [cls(scheme, _with_accepted_labels(scheme, target)) for target in targets]

    def dependable_capabilities(self) -> Handles:
        """What the samples are to hold."""
        handles: Handles = self.scheme.capabilities()
        return handles

    def fit(self, training: Dataset) -> tuple[FittedScheme, str]:
        """The fitted scheme, and any by-product as text."""
        return self.scheme.fit(training), ""

    def result(self, fitted: Any, data: Dataset) -> Result:
        """Apply it, and fail unless what comes out is well formed."""
        raise NotImplementedError(f"{type(self).__name__} must define result(fitted, data).")

    def skill(self, training: Dataset, test: Dataset) -> float:
        """How much is learnt from rows of three clear groups, from 0 to 1."""
        raise NotApplicableError("this kind has no measure of what is learnt")

    def ignores_class(self, fitted: Any, ours: Dataset, theirs: Dataset) -> bool:
        """Whether two batches that differ in their class alone get the same output."""
        return self.result(fitted, ours).equals(self.result(fitted, theirs))

    def weight_fault(self) -> str | None:
        """What is wrong with the scheme's use of row weights, if anything."""
        # A nearest neighbour, for one, needs the weights only where rows contradict each other.
        for rows in (self.training, samples.with_contradictions(self.training)):
            if not self.trial(samples.with_uneven_weights(rows)).equals(self.trial(rows)):
                return None
        return "uneven weights change nothing in the model"

    def trial(self, training: Dataset, test: Dataset | None = None) -> Trial:
        fitted, by_product = self.fit(training)
        return Trial(fitted, self.result(fitted, self.test if test is None else test), by_product)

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

    def awkward_test_sets(self) -> Iterator[Dataset]:
        yield self.test
        yield samples.with_outliers(self.test)
        if Handles.MISSING_VALUES in self.handles:
            yield samples.with_gaps(self.test)


def _with_accepted_labels(scheme: Any, target: Attribute) -> Attribute:
    """A scheme whose `check_header` refuses three classes gets two."""
    try:
        if target.is_nominal:
            scheme.check_header(Header("sample", (target,), 0))
    except CapabilityError:
        return replace(target, labels=target.labels[:2])
    return target
