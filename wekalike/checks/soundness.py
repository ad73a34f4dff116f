"""The checks of what any user takes for granted in a result."""

import contextlib

import numpy as np

from wekalike.checks import samples
from wekalike.checks.subject import NotApplicableError, Result, Subject, expect, result_of
from wekalike.data import Dataset, Kind
from wekalike.errors import DataError
from wekalike.scheme.capabilities import Handles
from wekalike.scheme.classifier import Classifier, Fitted
from wekalike.scheme.filter import Filter
from wekalike.scheme.fitting import Job, fit_many

_OTHER_UNITS = {"scaled by 1e-8": (1e-8, 0.0), "shifted by 1e9": (1.0, 1e9)}
_LEAST_SKILL = 0.2
_ROWS_ALONE = 12


def row_alone(subject: Subject) -> None:
    fitted = subject.usual.fitted
    for test in _new_rows(subject):
        test = test.take(slice(_ROWS_ALONE))
        alone = [result_of(fitted, test.take([row])).numbers for row in range(len(test))]
        expect(
            Result(np.vstack(alone), "").is_close_to(result_of(fitted, test)),
            "the result for a row depends on the other rows of its batch",
        )


def units(subject: Subject) -> None:
    if Handles.NUMERIC_ATTRIBUTES not in subject.handles:
        raise NotApplicableError("Handles.NUMERIC_ATTRIBUTES is not declared")
    target = subject.training.header.class_attribute
    batches = [samples.measurements(target, seed) for seed in (1, 2)]
    try:
        usual = _skill(subject.scheme, *batches)
    except DataError as error:  # Options may name attributes that this sample lacks.
        raise NotApplicableError(str(error)) from None
    if usual < _LEAST_SKILL:
        raise NotApplicableError("it learns nothing from numeric attributes")
    changes = {"the attributes are": [0, 1]}
    if target.kind is Kind.NUMERIC:
        changes["the class is"] = [2]
    for what, columns in changes.items():
        for how, (scale, shift) in _OTHER_UNITS.items():
            moved = [samples.in_other_units(batch, columns, scale, shift) for batch in batches]
            skill = _skill(subject.scheme, *moved)
            expect(skill >= usual / 2, f"little or nothing is learnt once {what} {how}")


def trained_alike(subject: Subject) -> None:
    """The model that is printed and saved comes from `fit`, and a fold's from `fit_many`."""
    scheme, training = subject.scheme, subject.training
    if not isinstance(scheme, Classifier):
        raise NotApplicableError("a filter is trained in one way only")
    in_a_batch = fit_many([Job(scheme, training), Job(scheme, subject.test)])[0]
    expect(
        result_of(in_a_batch, subject.test).equals(subject.usual.result),
        "a model that is trained among folds differs from one that is trained alone",
    )


def probabilities(subject: Subject) -> None:
    if not (isinstance(subject.scheme, Classifier) and subject.training.header.classes):
        raise NotApplicableError("it gives no probabilities")
    for training in subject.awkward_training_sets():
        with contextlib.suppress(DataError):
            fitted = subject.scheme.fit(training)
            for test in _new_rows(subject):
                chances = fitted.distribution(test)
                outside = chances[~((chances >= 0) & (chances <= 1))].tolist()
                expect(not outside, f"a probability is {outside[0] if outside else ''}")


def empty_class(subject: Subject) -> None:
    if not (isinstance(subject.scheme, Classifier) and subject.training.header.classes):
        raise NotApplicableError("it predicts no labels")
    # Away from the origin, which would be as near to an empty class as to any other.
    attributes = subject.training.header.attributes
    numeric = [column for column, each in enumerate(attributes) if each.kind is Kind.NUMERIC]

    def prepared(data: Dataset) -> Dataset:
        return samples.with_unused_first_label(samples.in_other_units(data, numeric, 1, 10))

    fitted = subject.scheme.fit(prepared(subject.training))
    for test in _new_rows(subject):
        expect(
            (fitted.predict(prepared(test)) != 0).all(),
            "a class that no training row has is predicted",
        )


def _new_rows(subject: Subject) -> list[Dataset]:
    batches = [subject.test, samples.with_outliers(subject.test)]
    if Handles.MISSING_VALUES in subject.handles:
        batches.append(samples.with_gaps(subject.test))
    return batches


def _skill(scheme: Classifier | Filter, training: Dataset, test: Dataset) -> float:
    """From 0 to 1: the error that a classifier saves, or the rows that a filter keeps apart."""
    if isinstance(scheme, Filter):
        output = scheme.fit(training)[1]
        features = output.x if output.header.class_index is not None else output.values
        return min(len(np.unique(np.nan_to_num(features), axis=0)) - 1, 2) / 2
    return 1 - _error(scheme.fit(training), test) / _error(
        Classifier.from_spec("ZeroR").fit(training), test
    )


def _error(fitted: Fitted, test: Dataset) -> float:
    predicted = fitted.predict(test)
    if test.header.classes:
        return float(np.mean(predicted != test.targets))
    return float(np.mean(np.nan_to_num(np.abs(predicted - test.targets), nan=np.inf)))
