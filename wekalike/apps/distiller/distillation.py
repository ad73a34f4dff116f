"""What is gained and lost by replacing a teacher with its student."""

from dataclasses import dataclass, replace
from functools import partial

from wekalike.data import Dataset
from wekalike.evaluation.folds import cross_validation_splits
from wekalike.evaluation.runs import score
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.java.random import Random
from wekalike.learners.classifier import Fitted
from wekalike.learners.fitting import Job, fit_and_use
from wekalike.roles.encoding import Encoding
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.classifiers.meta.encoded_classifier import EncodedClassifier


@dataclass(frozen=True)
class Comparison:
    """Teacher and student on the same real rows, which neither has trained on."""

    teacher: Evaluation
    student: Evaluation

    @property
    def agreement(self) -> float:
        """The share of rows, by weight, on which both predict the same class, right or wrong."""
        return self.closeness.accuracy

    @property
    def closeness(self) -> Evaluation:
        """The student, scored as if the teacher's predictions were the truth."""
        pairs = zip(self.teacher.batches, self.student.batches, strict=True)
        return Evaluation(
            [replace(ours, data=ours.data.with_targets(theirs.predicted)) for theirs, ours in pairs]
        )


@dataclass(frozen=True)
class Distillation:
    held_out: Comparison
    folds: int
    data: Dataset
    teacher: Fitted  # This and the student are trained on all rows.
    student: Fitted


def distill(scheme: Approximator, data: Dataset, folds: int = 10, seed: int = 1) -> Distillation:
    """Cross-validate a teacher and its student on WEKA's folds, and fit both on all rows.

    Columns with roles are encoded once in each fold, and both models read those features.
    """
    outer = scheme.for_header(data.header)
    data = outer.admit(data)
    splits = cross_validation_splits(data, folds, Random(seed))
    prepared: dict[int, tuple[Encoding | None, Dataset]] = {}
    full_models: list[Fitted] = []

    def teacher_data(number: int) -> Dataset:
        encoding, rows = None, data if number == folds else data.take(splits[number].train)
        if isinstance(outer, EncodedClassifier):
            encoding, job = outer.prepare(rows)
            rows = job.draw()
        rows = scheme.admit(rows)
        prepared[number] = encoding, rows
        return scheme.teacher_data(rows)

    def teach(number: int, teacher: Fitted) -> list[Scored]:
        encoding, rows = prepared.pop(number)
        models = [teacher, scheme.student_of(teacher, rows)]
        if encoding is not None:
            models = [_behind(encoding, each, data) for each in models]
        if number == folds:
            full_models.extend(models)
            return []
        return [score(each, data.take(splits[number].test), None) for each in models]

    jobs = [Job(scheme.base, partial(teacher_data, number)) for number in range(folds + 1)]
    by_model = zip(*fit_and_use(jobs, teach)[:folds], strict=True)
    return Distillation(Comparison(*map(Evaluation, by_model)), folds, data, *full_models)


def _behind(encoding: Encoding, fitted: Fitted, data: Dataset) -> Fitted:
    """A model of the encoded features, as one that reads the file's own columns."""
    scheme = EncodedClassifier(base=fitted.scheme)
    return Fitted.of(scheme, data, scheme.assemble(encoding, fitted))
