"""The page that `--html` writes of one run: its figures, confusion matrix, curves and model."""

import functools
import math
from typing import TYPE_CHECKING

import numpy as np

from wekalike.evaluation.preview import evaluation_html
from wekalike.evaluation.statistics import Evaluation
from wekalike.harness.options import DEFAULT_FOLDS, ClassifierRun, Mode
from wekalike.harness.runner import Outcome
from wekalike.java.numbers import fixed, num
from wekalike.markup.notebook import model_html
from wekalike.markup.page import page, paragraph, section
from wekalike.plots import (
    BLUE,
    GREY,
    INK,
    Size,
    figure_html,
    gallery,
    label_width,
    place_axes,
    plots_or_advice,
)
from wekalike.terminal import printable, shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_CLASSES = 30
_CURVES_PER_PLOT = 10  # as many as there are colours
_MOST_POINTS = 3000
_LONGEST_LABEL = 24
_CELL, _SQUARE = 0.42, 3.2  # inches


def run_page(run: ClassifierRun, outcome: Outcome) -> str:
    fitted, header = outcome.model, outcome.model.header
    parts = []
    if outcome.held_out or outcome.on_training:
        result = outcome.last_evaluation
        parts.append(paragraph(f"Scored on {_scored_rows(run)}."))
        if result.classified > 0:
            parts.append(plots_or_advice(lambda: gallery(_figures(result))))
        parts.append(section("Statistics", evaluation_html(result)))
    model = model_html(str(fitted.scheme), fitted.describe(), fitted.model.graph(header))
    title = f"{fitted.scheme.display_name()} on {header.relation}"
    return page(title, *parts, section("Model", model))


def _scored_rows(run: ClassifierRun) -> str:
    if run.mode is Mode.CROSS_VALIDATION:
        return f"the held-out rows of a {run.folds or DEFAULT_FOLDS}-fold cross-validation"
    return f"the {run.mode.value}"


def _figures(result: Evaluation) -> list[str]:
    if not result.is_nominal:
        size = Size(_SQUARE + 1.1, _SQUARE + 0.6)
        return [figure_html("Predictions", size, functools.partial(_draw_numbers, result=result))]
    labels = list(map(_short, result.header.classes))
    # With very many classes, the most frequent ones.
    shown = np.sort(np.argsort(-result.confusion.actual, kind="stable")[:_MOST_CLASSES]).tolist()
    scope = f" (the {len(shown)} largest of {len(labels)} classes)" * (len(shown) < len(labels))
    margin = label_width(labels)
    side = max(_CELL * len(shown), _SQUARE - margin / 2)
    draw = functools.partial(_draw_confusion, result=result, shown=shown, margin=margin)
    size = Size(side + margin + 0.4, side + 0.75 * margin + 0.5)
    figures = [figure_html(f"Confusion matrix{scope}", size, draw)]
    with_curve = [label for label in shown if not math.isnan(result.roc_areas[label])]
    for start in range(0, len(with_curve), _CURVES_PER_PLOT):
        some = with_curve[start : start + _CURVES_PER_PLOT]
        draw = functools.partial(_draw_curves, result=result, shown=some, margin=margin + 1)
        size = Size(_SQUARE + margin + 1.6, _SQUARE + 0.6)
        figures.append(figure_html(f"ROC curves and their areas{scope}", size, draw))
    return figures


def _draw_confusion(figure: "Figure", result: Evaluation, shown: list[int], margin: float) -> None:
    """Each cell is shaded by its share of its row."""
    axes = place_axes(figure, left=margin + 0.3, bottom=0.75 * margin + 0.4, right=0.1, top=0.1)
    matrix = result.confusion.matrix[np.ix_(shown, shown)]
    totals = result.confusion.actual[shown, None]
    shares = np.divide(matrix, totals, out=np.zeros_like(matrix), where=totals > 0)
    places = np.arange(len(shown))
    edges = np.arange(len(shown) + 1) - 0.5
    axes.pcolormesh(edges, edges, shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for row, column in np.argwhere(matrix).tolist():
        colour = "white" if shares[row, column] > 0.6 else INK
        weight = matrix[row, column]
        text = num(weight, 1 if weight < 100 else 0)
        axes.text(column, row, text, ha="center", va="center", color=colour)
    labels = [_short(result.header.classes[label]) for label in shown]
    axes.set_xticks(places, labels, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(places, labels)
    axes.set(xlabel="Predicted", ylabel="Actual", ylim=(len(shown) - 0.5, -0.5))


def _draw_curves(figure: "Figure", result: Evaluation, shown: list[int], margin: float) -> None:
    axes = place_axes(figure, left=0.6, bottom=0.5, right=margin, top=0.1)
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    curves = (result.curve(label) for label in shown)
    lines = [axes.plot(curve.false_positive_rate, curve.recall)[0] for curve in curves]
    legend = axes.legend(lines, "?" * len(lines), loc=(1.03, 0), frameon=False)
    # Set afterwards, since a legend drops a label that starts with an underscore.
    for text, label in zip(legend.get_texts(), shown, strict=True):
        text.set_text(
            f"{_short(result.header.classes[label])}: {fixed(result.roc_areas[label], 3)}"
        )
    axes.set(xlabel="False positive rate", ylabel="True positive rate")


def _draw_numbers(figure: "Figure", result: Evaluation) -> None:
    axes = place_axes(figure, left=0.9, bottom=0.5, right=0.2, top=0.1)
    rows = np.flatnonzero(np.isfinite(result.actual) & np.isfinite(result.predicted))
    rows = rows[:: max(1, math.ceil(len(rows) / _MOST_POINTS))]
    actual = result.actual[rows]
    axes.plot(np.sort(actual), np.sort(actual), ":", color=GREY)
    axes.plot(actual, result.predicted[rows], ".", color=BLUE, alpha=0.6)
    name = _short(result.header.class_attribute.name)
    axes.set(xlabel=f"Actual {name}", ylabel=f"Predicted {name}")


def _short(label: str) -> str:
    return shortened(printable(label), _LONGEST_LABEL)
