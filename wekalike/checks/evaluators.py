"""How an evaluator is tried, and its checks."""

import contextlib
from dataclasses import replace
from typing import Any

import numpy as np

from wekalike.arrays import Floats
from wekalike.checks import learners, samples
from wekalike.checks.check import Check, NotApplicableError, expect
from wekalike.checks.subject import Result, Subject
from wekalike.data import Attribute, Dataset
from wekalike.errors import DataError
from wekalike.selection.evaluators import Assessment, Evaluator, SubsetScorer


class EvaluatorSubject(Subject):
    """An evaluator is applied to no new rows, so its result is the merits on the training rows."""

    scheme: Evaluator

    def fit(self, training: Dataset) -> tuple[Any, str]:
        assessment = self._assessment(training)
        merits = _merits(assessment)
        known = training.targets[~np.isnan(training.targets)]
        if len(np.unique(known)) > 1:  # Otherwise a merit may well be undefined.
            expect(np.isfinite(merits).all(), f"a merit is not a finite number: {merits}")
        return Result(merits, assessment.text), ""

    def result(self, fitted: Result, data: Dataset) -> Result:
        return fitted

    def skill(self, training: Dataset, test: Dataset) -> float:
        """Whether both attributes score above a third, of noise in units of its own."""
        attributes = (Attribute("noise"), *training.header.attributes)
        header = replace(training.header, attributes=attributes, class_index=len(attributes) - 1)
        noise = np.random.default_rng(0).random(len(training))
        noise, *others = self.own_merits(Dataset(header, np.column_stack([noise, training.values])))
        return float(min(others) > noise)

    def own_merits(self, data: Dataset) -> Floats:
        """The merit that each attribute but the class has alone."""
        assessment = self._assessment(data)
        if assessment.transformation:
            raise NotApplicableError("it scores attributes of its own making")
        return _merits(assessment)[: len(data.header.features)]

    def _assessment(self, data: Dataset) -> Assessment:
        return self.scheme.assess(self.scheme.admit(data))


def _merits(assessment: Assessment) -> Floats:
    """Of subsets: the merit of each attribute alone, of none, and of all."""
    scores, features = assessment.scores, assessment.header.feature_indices
    if not isinstance(scores, SubsetScorer):
        return scores
    subsets = [*((column,) for column in features), (), features]
    return np.array(list(map(scores.merit, subsets)), dtype=np.float64)


def class_position(subject: EvaluatorSubject) -> None:
    usual = Result(subject.own_merits(subject.training))
    moved = Result(subject.own_merits(samples.with_class_first(subject.training)))
    expect(moved.is_close_to(usual), "the merits change when the class is the first column")


def constant_attribute(subject: EvaluatorSubject) -> None:
    cells = subject.training.values.copy()
    cells[:, 0] = cells[0, 0]
    with contextlib.suppress(DataError):
        subject.trial(samples.with_cells(subject.training, cells))


def _shared(name: str, hint: str = "") -> Check:
    check = next(each for each in learners.CHECKS if each.name == name)
    return check._replace(hint=hint or check.hint)


CHECKS = (
    _shared(
        "declared data",
        "Give finite merits for every kind of attribute and class in `handles`, or take the kind "
        "out. `merits` returns one for each column of `data.x`.",
    ),
    _shared("untouched input"),
    _shared("determinism"),
    Check(
        "position of the class",
        class_position,
        "The class can be any column. Read it through `data.y`, and the others through `data.x`.",
    ),
    _shared("missing values"),
    Check("constant attribute", constant_attribute, "Guard each division by a spread."),
    _shared("weights", "Use `data.weights`, or take WEIGHTS out of `handles`."),
    _shared("one row"),
    _shared("one class"),
    _shared("views and sparse data"),
    _shared("units"),
)
