"""A distillation as `wekalike distill` prints it, with the models' sizes and speeds."""

import time

import numpy as np

from wekalike.apps.distiller.distillation import Comparison, Distillation
from wekalike.data import Dataset
from wekalike.errors import ModelFileError
from wekalike.evaluation.metrics import Scorer
from wekalike.learners.classifier import Fitted
from wekalike.store import model_bytes
from wekalike.terminal import text_table

_TIMED_ROWS = 2000
_TIMED_SECONDS = 0.1


def distillation_text(result: Distillation, scorer: Scorer) -> str:
    models = (result.teacher, result.student)
    speeds = (_rows_per_second(each, result.data) for each in models)
    return "\n".join(
        [
            result.student.describe(),
            f"=== {result.folds}-fold cross-validation on {len(result.data):,} real rows ===\n",
            *text_table([["", "Teacher", "Student"], *_quality_rows(result.held_out, scorer)]),
            "\n=== Models of all rows ===\n",
            *text_table(
                [
                    ["", "Teacher", "Student", "Ratio"],
                    _ratio_row("Model file, bytes", *map(_file_size, models)),
                    _ratio_row("Predictions per CPU second", *speeds),
                ]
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


def _quality_rows(held_out: Comparison, scorer: Scorer) -> list[list[str]]:
    both = (held_out.teacher, held_out.student)
    rows = []
    if scorer.metric.name not in (
        ["accuracy"] if held_out.teacher.is_nominal else ["rmse", "correlation"]
    ):
        title = str(scorer)
        rows.append([title[0].upper() + title[1:], *(f"{each.score(scorer):.4f}" for each in both)])
    if held_out.teacher.is_nominal:
        rows.append(["Accuracy", *(f"{100 * each.accuracy:.2f} %" for each in both)])
        if (label := scorer.positive_name) is not None:
            recalls = (f"{100 * each.score('recall', label):.2f} %" for each in both)
            rows.append([f"Rows of {label} found", *recalls])
        return [*rows, ["Agreement with the teacher", "", f"{100 * held_out.agreement:.2f} %"]]
    closeness = held_out.closeness
    return [
        *rows,
        ["Correlation coefficient", *(f"{each.correlation:.4f}" for each in both)],
        ["Root mean squared error", *(f"{each.root_mean_squared_error:.6g}" for each in both)],
        ["Agreement: correlation", "", f"{closeness.correlation:.4f}"],
        ["Agreement: RMS difference", "", f"{closeness.root_mean_squared_error:.6g}"],
    ]


def _ratio_row(label: str, teacher: float | None, student: float | None) -> list[str]:
    cells = ("unknown" if value is None else f"{value:,.0f}" for value in (teacher, student))
    return [label, *cells, f"{student / teacher:.3g}" if teacher and student else ""]
