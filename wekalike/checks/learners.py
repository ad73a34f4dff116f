"""The checks that hold for a learner of any kind."""

import contextlib
import pickle

import numpy as np

from wekalike.checks import samples
from wekalike.checks.check import Check, NotApplicableError, expect
from wekalike.checks.subject import Result, Subject
from wekalike.data import Dataset, Kind
from wekalike.errors import DataError, WekalikeError
from wekalike.formats import arff_text
from wekalike.learners.capabilities import Handles
from wekalike.store import model_bytes, model_from_bytes

_OTHER_UNITS = {"scaled by 1e-8": (1e-8, 0.0), "shifted by 1e9": (1.0, 1e9)}
_LEAST_SKILL = 0.2
_ROWS_ALONE = 12


def declared_data(subject: Subject) -> None:
    numbers = subject.usual.result.numbers
    expect(not numbers.size or not np.isnan(numbers).all(), "the model gives no row a value")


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


def determinism(subject: Subject) -> None:
    usual = subject.usual
    again = subject.result(usual.fitted, subject.test)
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
        expect(
            subject.ignores_class(fitted, test, other_classes),
            "the output for new rows depends on their class",
        )


def missing_values(subject: Subject) -> None:
    subject.result(subject.usual.fitted, subject.test.blanked())
    with contextlib.suppress(DataError):  # Here and below, a clear refusal is fine.
        subject.trial(samples.with_unlabelled_rows(subject.training))
    if Handles.MISSING_VALUES in subject.handles:
        gappy_test = samples.with_gaps(subject.test)
        subject.result(subject.usual.fitted, gappy_test)
        subject.trial(samples.with_gaps(subject.training), gappy_test)


def weights(subject: Subject) -> None:
    if Handles.WEIGHTS not in subject.handles:
        raise NotApplicableError("Handles.WEIGHTS is not declared")
    fault = subject.weight_fault()
    expect(fault is None, str(fault))


def one_row(subject: Subject) -> None:
    subject.result(subject.usual.fitted, subject.test.take([0]))
    for rows in (1, 0):
        with contextlib.suppress(DataError):
            subject.trial(subject.training.take(slice(rows)))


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


def row_alone(subject: Subject) -> None:
    fitted = subject.usual.fitted
    for batch in subject.awkward_test_sets():
        test = batch.take(slice(_ROWS_ALONE))
        alone = [subject.result(fitted, test.take([row])).numbers for row in range(len(test))]
        expect(
            Result(np.vstack(alone)).is_close_to(subject.result(fitted, test)),
            "the result for a row depends on the other rows of its batch",
        )


def units(subject: Subject) -> None:
    if Handles.NUMERIC_ATTRIBUTES not in subject.handles:
        raise NotApplicableError("Handles.NUMERIC_ATTRIBUTES is not declared")
    target = subject.training.header.class_attribute
    batches = [samples.measurements(target, seed) for seed in (1, 2)]
    try:
        usual = subject.skill(*batches)
    except WekalikeError as error:  # Options may name attributes that this sample lacks.
        raise NotApplicableError(str(error)) from None
    if usual < _LEAST_SKILL:
        raise NotApplicableError("it learns nothing from numeric attributes")
    changes = {"the attributes are": [0, 1]}
    if target.kind is Kind.NUMERIC:
        changes["the class is"] = [2]
    for what, columns in changes.items():
        for how, (scale, shift) in _OTHER_UNITS.items():
            moved = [samples.in_other_units(batch, columns, scale, shift) for batch in batches]
            skill = subject.skill(*moved)
            expect(skill >= usual / 2, f"little or nothing is learnt once {what} {how}")


def save_and_load(subject: Subject) -> None:
    for training in subject.awkward_training_sets():
        with contextlib.suppress(DataError):
            trial = subject.trial(training)
            result = subject.result(model_from_bytes(model_bytes(trial.fitted)), subject.test)
            expect(result.equals(trial.result), "the loaded model answers otherwise")


def pickling(subject: Subject) -> None:
    copy = pickle.loads(pickle.dumps(subject.usual.fitted))
    result = subject.result(copy, subject.test)
    expect(result.equals(subject.usual.result), "the unpickled model answers otherwise")


def _same_rows(ours: Dataset, theirs: Dataset) -> bool:
    same_cells = np.array_equal(ours.values, theirs.values, equal_nan=True)
    return same_cells and arff_text(ours) == arff_text(theirs)


CHECKS = (
    Check(
        "declared data",
        declared_data,
        "Cope with every kind of attribute and class in `handles`, or take the kind out. A "
        "classifier gives each row probabilities that add up to 1, or one number. The arrays "
        "are read-only, so work on a copy.",
        is_prerequisite=True,
    ),
    Check(
        "untouched input",
        untouched_input,
        "Folds and threads share the data and the scheme. Work on a copy, such as `data.x.copy()`.",
        is_prerequisite=True,
    ),
    Check(
        "determinism",
        determinism,
        "Declare `seed: Seed = 1`, draw only from `Random(self.seed)`, and keep no state between "
        "calls.",
    ),
    Check(
        "no peeking at the class",
        no_peeking,
        "Read the attributes through `data.x` or `header.feature_indices`. The class can be any "
        "column, and `data.table` still holds it.",
    ),
    Check(
        "missing values",
        missing_values,
        "A missing cell is NaN. Allow for it, even in a whole column, or take MISSING_VALUES (for "
        "the class, UNLABELLED_ROWS) out of `handles`.",
    ),
    Check(
        "weights",
        weights,
        "Use `data.weights`, or take WEIGHTS out of `handles`. A filter passes them on.",
    ),
    Check(
        "one row",
        one_row,
        "The scheme is trained on one row, and on none. Guard each division by a count or a "
        "spread. Set `min_rows`, or raise DataError, if the scheme needs more rows.",
    ),
    Check(
        "one class",
        one_class,
        "A fold or a bag can lack some labels. Size arrays by `header.classes`, not by the labels "
        "that occur, and guard each division by a class's count.",
    ),
    Check(
        "views and sparse data",
        storage,
        "Read cells through `data.x`, `data.column` or `data.sparse_cells`, and the class through "
        "`data.y`. `data.table` holds other rows too.",
    ),
    Check(
        "a row alone",
        row_alone,
        "Learn ranges, means and counts in `train`, and keep them in the model. Take none from "
        "the rows that are being predicted.",
    ),
    Check(
        "units",
        units,
        "Make each tolerance relative to a spread, and subtract the mean before adding up squares. "
        'If the method depends on scale by design, say so: `waived_checks = {"units": "reason"}`.',
    ),
    Check(
        "save and load",
        save_and_load,
        "Keep all that the model needs in its annotated fields, as arrays, numbers, strings, "
        "tuples and other models.",
    ),
    Check(
        "pickle",
        pickling,
        "Define the scheme and its model at the top level of their module, with no functions or "
        "open files in their fields.",
    ),
)
