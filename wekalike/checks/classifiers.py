"""How a classifier is tried, and the checks that only classifiers get."""

import contextlib
from collections.abc import Iterator

import numpy as np

from wekalike.checks import samples
from wekalike.checks.check import Check, NotApplicableError, expect
from wekalike.checks.subject import TOLERANCE, Result, Subject
from wekalike.data import Dataset, Kind
from wekalike.errors import DataError
from wekalike.learners.capabilities import Handles
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.learners.filter import Filter
from wekalike.learners.fitting import Job, fit_many
from wekalike.scheme.base import Scheme


class ClassifierSubject(Subject):
    scheme: Classifier

    def dependable_capabilities(self) -> Handles:
        """What a filter converts cannot be known, so the classifiers behind one limit the data."""
        handles, parts = self.scheme.capabilities(), list(_nested_parts(self.scheme))
        if any(isinstance(part, Filter) for part in parts):
            for part in parts:
                if isinstance(part, Classifier):
                    handles &= part.capabilities() | ~Handles.ANY_ATTRIBUTES
        return handles

    def result(self, fitted: Fitted, data: Dataset) -> Result:
        distribution, predictions = fitted.distribution(data), np.asarray(fitted.predict(data))
        expect(predictions.shape == (len(data),), "predict does not return one value per row")
        if fitted.header.class_attribute.is_nominal:
            sums = distribution.sum(axis=1)
            expect(np.isfinite(sums).all(), "distribution returns NaN or infinite probabilities")
            is_whole = (np.abs(sums - 1) < TOLERANCE) | (sums == 0)
            expect(is_whole.all(), f"a row of probabilities adds up to {sums[is_whole.argmin()]:g}")
            is_label = np.isin(predictions, range(fitted.header.outputs)) | np.isnan(predictions)
            expect(is_label.all(), "predict returns a value that is not the index of a label")
            distribution = np.where(sums[:, None] == 0, np.nan, distribution)  # Unclassified.
        else:
            expect(not np.isinf(distribution).any(), "distribution returns an infinite number")
        text = fitted.model.repeatable_text(fitted.header)
        expect(isinstance(text, str), "describe does not return a string")
        return Result(np.column_stack([distribution, predictions]), text)

    def skill(self, training: Dataset, test: Dataset) -> float:
        """The share of the baseline's error that the scheme saves."""
        baseline = Classifier.from_spec("ZeroR").fit(training)
        return 1 - _error(self.scheme.fit(training), test) / _error(baseline, test)


def probabilities(subject: Subject) -> None:
    _require_labels(subject)
    for training in subject.awkward_training_sets():
        with contextlib.suppress(DataError):
            fitted = subject.scheme.fit(training)
            for test in subject.awkward_test_sets():
                chances = fitted.distribution(test)
                outside = chances[~((chances >= 0) & (chances <= 1))].tolist()
                expect(not outside, f"a probability is {outside[0] if outside else ''}")


def empty_class(subject: Subject) -> None:
    _require_labels(subject)
    # Away from the origin, which would be as near to an empty class as to any other.
    attributes = subject.training.header.attributes
    numeric = [column for column, each in enumerate(attributes) if each.kind is Kind.NUMERIC]

    def prepared(data: Dataset) -> Dataset:
        return samples.with_unused_first_label(samples.in_other_units(data, numeric, 1, 10))

    fitted = subject.scheme.fit(prepared(subject.training))
    for test in subject.awkward_test_sets():
        expect(
            (fitted.predict(prepared(test)) != 0).all(),
            "a class that no training row has is predicted",
        )


def trained_alike(subject: Subject) -> None:
    """The model that is printed and saved comes from `fit`, and a fold's from `fit_many`."""
    jobs = [Job(subject.scheme, data) for data in (subject.training, subject.test)]
    expect(
        subject.result(fit_many(jobs)[0], subject.test).equals(subject.usual.result),
        "a model that is trained among folds differs from one that is trained alone",
    )


def _require_labels(subject: Subject) -> None:
    if not subject.training.header.classes:
        raise NotApplicableError("it predicts numbers")


def _nested_parts(scheme: Scheme) -> Iterator[Scheme]:
    for part in scheme.parts():
        yield part
        yield from _nested_parts(part)


def _error(fitted: Fitted, test: Dataset) -> float:
    predicted = fitted.predict(test)
    if test.header.classes:
        return float(np.mean(predicted != test.targets))
    errors = np.abs(predicted - test.targets)
    return float(np.mean(np.where(np.isnan(errors), np.inf, errors)))


CHECKS = (
    Check(
        "probabilities",
        probabilities,
        "Divide scores that are not negative by their sum, and clip what rounding leaves outside.",
    ),
    Check(
        "empty class",
        empty_class,
        "Give a label without training rows no chance, and let ties fall to a label that has rows.",
    ),
    Check(
        "trained as the folds are",
        trained_alike,
        "Make `train_many` return exactly what `train` would for each job.",
    ),
)
