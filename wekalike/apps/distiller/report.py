"""A distillation as `wekalike distill` prints it, with the models' sizes and speeds."""

import time

import numpy as np

from wekalike.apps.distiller.distillation import Comparison, Distillation
from wekalike.data import Dataset
from wekalike.errors import ModelFileError
from wekalike.learners.classifier import Fitted
from wekalike.store import model_bytes

_TIMED_ROWS = 2000
_TIMED_SECONDS = 0.1


def distillation_text(result: Distillation) -> str:
    models = (result.teacher, result.student)
    return "\n".join(
        [
            result.student.describe(),
            f"=== {result.folds}-fold cross-validation on {len(result.data):,} real rows ===\n",
            _line("", "Teacher", "Student"),
            *_quality_lines(result.held_out),
            "\n=== Models of all rows ===\n",
            _line("", "Teacher", "Student", "Ratio"),
            _ratio_line("Model file, bytes", *map(_file_size, models)),
            _ratio_line(
                "Predictions per CPU second",
                *(_rows_per_second(each, result.data) for each in models),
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
