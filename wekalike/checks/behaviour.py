"""The checks that fit a scheme. Each raises `CheckFailedError` with what went wrong."""

import contextlib
import pickle
from typing import cast

import numpy as np

from wekalike.checks import samples
from wekalike.checks.subject import NotApplicableError, Subject, expect, result_of
from wekalike.data import Dataset
from wekalike.errors import DataError, WekalikeError
from wekalike.formats import arff_text
from wekalike.scheme.capabilities import Handles
from wekalike.scheme.classifier import Classifier, Fitted
from wekalike.scheme.filter import Filter, FittedFilter
from wekalike.scheme.model import Model
from wekalike.store import model_bytes, model_from_bytes


def untouched_input(subject: Subject) -> None:
    training, test = (
        samples.with_cells(data, data.values.copy()).with_weights(data.weights.copy())
        for data in (subject.training, subject.test)
    )
    scheme_before = dict(vars(subject.scheme))
    subject.trial(training, test)
    expect(_same_rows(training, subject.training), "train changes the data that it is given")
    expect(_same_rows(test, subject.test), "the model changes the data that it is given")
    expect(
        all(getattr(subject.scheme, name) is value for name, value in scheme_before.items()),
        "train changes the scheme's options",
    )


def declared_data(subject: Subject) -> None:
    result = subject.usual.result
    if isinstance(subject.scheme, Classifier):
        expect(not np.isnan(result.numbers[:, -1]).all(), "the model classifies no row at all")


def determinism(subject: Subject) -> None:
    usual = subject.usual
    again = result_of(usual.fitted, subject.test)
    expect(again.equals(usual.result), "one model gives two answers for the same rows")
    expect(subject.trial(subject.training).equals(usual), "two fits on the same rows differ")


def no_peeking(subject: Subject) -> None:
    cases = [(subject.usual.fitted, subject.test)]
    with contextlib.suppress(WekalikeError):  # Options may name attributes by their position.
        class_first = samples.with_class_first(subject.test)
        moved = subject.trial(samples.with_class_first(subject.training), class_first)
        cases.append((moved.fitted, class_first))
    for fitted, test in cases:
        other_classes = samples.with_class_cells(test, np.roll(test.targets, 1))
        if isinstance(fitted, Fitted):
            agree = result_of(fitted, test).equals(result_of(fitted, other_classes))
        else:
            agree = _same_features(fitted, test, other_classes)
        expect(agree, "the output for new rows depends on their class")


def missing_values(subject: Subject) -> None:
    result_of(subject.usual.fitted, subject.test.blanked())
    with contextlib.suppress(DataError):  # Here and below, a clear refusal is fine.
        subject.trial(samples.with_unlabelled_rows(subject.training))
    if Handles.MISSING_VALUES in subject.handles:
        gappy_test = samples.with_gaps(subject.test)
        result_of(subject.usual.fitted, gappy_test)
        subject.trial(samples.with_gaps(subject.training), gappy_test)


def weights(subject: Subject) -> None:
    if Handles.WEIGHTS not in subject.handles:
        raise NotApplicableError("Handles.WEIGHTS is not declared")
    test = samples.with_uneven_weights(subject.test)
    weighted = subject.trial(samples.with_uneven_weights(subject.training), test)
    if isinstance(weighted.fitted, FittedFilter):
        kept = test.weights[weighted.fitted.kept_rows(test)]
        passed_on = np.array_equal(weighted.fitted.transform(test).weights, kept)
        expect(passed_on, "transform loses the weights of the rows")
    elif weighted.equals(subject.usual):
        # A nearest neighbour, for one, needs the weights only where rows contradict each other.
        twins = samples.with_contradictions(subject.training)
        even, uneven = subject.trial(twins), subject.trial(samples.with_uneven_weights(twins))
        expect(not uneven.equals(even), "uneven weights change nothing in the model")


def one_row(subject: Subject) -> None:
    first_row = subject.test.take([0])
    result_of(subject.usual.fitted, first_row)
    with contextlib.suppress(DataError):
        subject.trial(subject.training.take([0]))
    if isinstance(subject.scheme, Filter) or subject.scheme.min_rows == 0:
        with contextlib.suppress(DataError):
            subject.trial(subject.training.take(slice(0)))


def one_class(subject: Subject) -> None:
    training = subject.training
    with contextlib.suppress(DataError):
        subject.trial(samples.with_class_cells(training, training.targets[1]))
    if training.header.class_attribute.is_nominal and Handles.ONE_LABEL_CLASS in subject.handles:
        with contextlib.suppress(DataError):
            subject.trial(samples.with_one_label(training), samples.with_one_label(subject.test))


def storage(subject: Subject) -> None:
    for form, store in (
        ("a view of a larger table", samples.as_view),
        ("sparse", samples.as_sparse),
    ):
        result = subject.trial(store(subject.training), store(subject.test)).result
        expect(result.is_close_to(subject.usual.result), f"results change when the data is {form}")


def save_and_load(subject: Subject) -> None:
    for training in subject.awkward_training_sets():
        with contextlib.suppress(DataError):
            trial = subject.trial(training)
            result = result_of(_reloaded(trial.fitted), subject.test)
            expect(result.equals(trial.result), "the loaded model answers otherwise")


def pickling(subject: Subject) -> None:
    usual = subject.usual
    copy = pickle.loads(pickle.dumps(usual.fitted))
    expect(
        result_of(copy, subject.test).equals(usual.result), "the unpickled model answers otherwise"
    )


class _FilterHolder(Model):
    """A filter reaches a model file only inside a classifier's model."""

    held: FittedFilter


def _reloaded(fitted: Fitted | FittedFilter) -> Fitted | FittedFilter:
    if isinstance(fitted, Fitted):
        return model_from_bytes(model_bytes(fitted))
    holder = _FilterHolder(held=fitted)
    carrier = Fitted(scheme=Classifier.from_spec("ZeroR"), header=fitted.header, model=holder)
    return cast(_FilterHolder, model_from_bytes(model_bytes(carrier)).model).held


def _same_rows(ours: Dataset, theirs: Dataset) -> bool:
    same_cells = np.array_equal(ours.values, theirs.values, equal_nan=True)
    return same_cells and arff_text(ours) == arff_text(theirs)


def _same_features(fitted: FittedFilter, ours: Dataset, theirs: Dataset) -> bool:
    """Compare the rows that both batches keep, since a filter may choose rows by their class."""
    if fitted.output.class_index is None:
        return True
    common = np.intersect1d(fitted.kept_rows(ours), fitted.kept_rows(theirs))
    outputs = [fitted.transform(batch.take(common)).x for batch in (ours, theirs)]
    return np.array_equal(outputs[0], outputs[1], equal_nan=True)
