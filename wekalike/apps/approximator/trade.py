"""What is gained and lost by replacing a teacher with its student."""

import time
from dataclasses import dataclass

import numpy as np

from wekalike.data import Dataset
from wekalike.errors import ModelFileError
from wekalike.evaluation.folds import cross_validation_splits
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.java.random import Random
from wekalike.scheme.classifier import Fitted
from wekalike.scheme.fitting import Job, fit_and_use
from wekalike.store import model_bytes
from wekalike_plugins.classifiers.meta.approximator import Approximator

_TIMED_ROWS = 2000
_TIMED_SECONDS = 0.1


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
class Trade:
    held_out: Comparison
    folds: int
    data: Dataset
    teacher: Fitted  # This and the student are trained on all rows.
    student: Fitted


def measure_trade(scheme: Approximator, data: Dataset, folds: int = 10, seed: int = 1) -> Trade:
    """Cross-validate a teacher and its student on WEKA's folds, and fit both on all rows."""
    data = scheme.admit(data)
    splits = cross_validation_splits(data, folds, Random(seed))
    trainings = [*(scheme.admit(data.take(split.train)) for split in splits), data]
    full_models: list[Fitted] = []

    def teach(number: int, teacher: Fitted) -> list[Scored]:
        model = scheme.student_of(teacher, trainings[number])
        student = Fitted(scheme=scheme, header=data.header, model=model)
        if number == folds:
            full_models.extend([teacher, student])
            return []
        test = data.take(splits[number].test)
        return [Scored(test, fitted.distribution(test)) for fitted in (teacher, student)]

    jobs = [Job(scheme.base, scheme.teacher_data(training)) for training in trainings]
    by_model = zip(*fit_and_use(jobs, teach)[:folds], strict=True)
    return Trade(Comparison(*map(Evaluation, by_model)), folds, data, *full_models)


def trade_text(trade: Trade) -> str:
    models = (trade.teacher, trade.student)
    return "\n".join(
        [
            trade.student.describe(),
            f"=== {trade.folds}-fold cross-validation on {len(trade.data):,} real rows ===\n",
            _line("", "Teacher", "Student"),
            *_quality_lines(trade.held_out),
            "\n=== Models of all rows ===\n",
            _line("", "Teacher", "Student", "Ratio"),
            _ratio_line("Model file, bytes", *map(_file_size, models)),
            _ratio_line(
                "Predictions per CPU second",
                *(_rows_per_second(each, trade.data) for each in models),
            ),
            "",
        ]
    )


def _file_size(fitted: Fitted) -> int | None:
    try:
        return len(model_bytes(fitted))
    except ModelFileError:  # A teacher from another library cannot be saved.
        return None


def _rows_per_second(fitted: Fitted, data: Dataset) -> float:
    """By CPU time, so that neither threads nor other programs distort it."""
    batch = data.take(np.arange(_TIMED_ROWS) % len(data))
    started = time.process_time()
    rows = 0
    while (seconds := time.process_time() - started) < _TIMED_SECONDS:
        rows += len(fitted.distribution(batch))
    return rows / seconds


def _quality_lines(held_out: Comparison) -> list[str]:
    both = (held_out.teacher, held_out.student)
    if held_out.teacher.is_nominal:
        return [
            _line("Accuracy", *(f"{100 * each.accuracy:.2f} %" for each in both)),
            _line("Agreement with the teacher", "", f"{100 * held_out.agreement:.2f} %"),
        ]
    closeness = held_out.closeness
    return [
        _line("Correlation coefficient", *(f"{each.correlation:.4f}" for each in both)),
        _line("Root mean squared error", *(f"{each.root_mean_squared_error:.6g}" for each in both)),
        _line("Agreement: correlation", "", f"{closeness.correlation:.4f}"),
        _line("Agreement: RMS difference", "", f"{closeness.root_mean_squared_error:.6g}"),
    ]


def _ratio_line(label: str, teacher: float | None, student: float | None) -> str:
    cells = ("unknown" if value is None else f"{value:,.0f}" for value in (teacher, student))
    return _line(label, *cells, f"{student / teacher:.3g}" if teacher and student else "").rstrip()


def _line(label: str, *cells: str) -> str:
    return f"{label:<28}" + "".join(f" {cell:>13}" for cell in cells)
