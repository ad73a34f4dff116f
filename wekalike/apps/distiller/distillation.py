"""What is gained and lost by replacing a teacher with its student."""

from dataclasses import dataclass

from wekalike.data import Dataset
from wekalike.evaluation.folds import cross_validation_splits
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.java.random import Random
from wekalike.learners.classifier import Fitted
from wekalike.learners.fitting import Job, fit_and_use
from wekalike_plugins.classifiers.meta.approximator import Approximator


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
            [
                Scored(ours.data.with_targets(Evaluation([theirs]).predicted), ours.distribution)
                for theirs, ours in pairs
            ]
        )


@dataclass(frozen=True)
class Distillation:
    held_out: Comparison
    folds: int
    data: Dataset
    teacher: Fitted  # This and the student are trained on all rows.
    student: Fitted


def distill(scheme: Approximator, data: Dataset, folds: int = 10, seed: int = 1) -> Distillation:
    """Cross-validate a teacher and its student on WEKA's folds, and fit both on all rows."""
    data = scheme.admit(data)
    splits = cross_validation_splits(data, folds, Random(seed))
    trainings = [*(scheme.admit(data.take(split.train)) for split in splits), data]
    full_models: list[Fitted] = []

    def teach(number: int, teacher: Fitted) -> list[Scored]:
        student = scheme.student_of(teacher, trainings[number])
        if number == folds:
            full_models.extend([teacher, student])
            return []
        test = data.take(splits[number].test)
        return [Scored(test, fitted.distribution(test)) for fitted in (teacher, student)]

    jobs = [Job(scheme.base, scheme.teacher_data(training)) for training in trainings]
    by_model = zip(*fit_and_use(jobs, teach)[:folds], strict=True)
    return Distillation(Comparison(*map(Evaluation, by_model)), folds, data, *full_models)
