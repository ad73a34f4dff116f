"""The plots of one evaluation: its confusion matrix, curves, calibration and thresholds."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wekalike.evaluation.calibration import calibration
from wekalike.evaluation.metrics import METRICS, Scorer
from wekalike.evaluation.statistics import Evaluation
from wekalike.evaluation.thresholds import scores_by_threshold
from wekalike.java.numbers import num
from wekalike.learners.model import Threshold
from wekalike.plots import BLUE, GREY, INK, Plot, Size, label_width, place_axes
from wekalike.terminal import printable, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

_MOST_CLASSES = 30
_CURVES_PER_PLOT = 10  # as many as there are colours
_MOST_POINTS = 3000
_LONGEST_LABEL = 24
_CELL, _SQUARE = 0.42, 2.7  # inches
_WHOLE_RANGE = (-0.02, 1.02)


def plots_of(result: Evaluation, positive: int | None, threshold: Threshold | None) -> list[Plot]:
    """The curves are those of the positive label or, without one, of each."""
    if not result.is_nominal:
        size = Size(_SQUARE + 1.6, _SQUARE + 1.1)
        return [Plot("Predictions", size, partial(_draw_numbers, result=result))]
    labels = list(map(_short, result.header.classes))
    # With very many classes, the most frequent ones.
    shown = np.sort(np.argsort(-result.confusion.actual, kind="stable")[:_MOST_CLASSES]).tolist()
    scope = f" (the {len(shown)} largest of {len(labels)} classes)" * (len(shown) < len(labels))
    margin = label_width(labels)
    side = max(_CELL * len(shown), _SQUARE - margin / 2)
    size = Size(side + margin + 0.4, side + 0.75 * margin + 0.5)
    draw = partial(_draw_confusion, result=result, shown=shown, margin=margin)
    plots = [Plot(f"Confusion matrix{scope}", size, draw)]
    if positive is not None:
        shown, scope = [positive], f" for the label {labels[positive]}"
    curved = [label for label in shown if not math.isnan(result.roc_areas[label])]
    legend = margin + 0.35 if positive is None else 0.0
    size = Size(_SQUARE + 0.7 + legend, _SQUARE + 0.6)
    for title, curves in (
        ("ROC", _roc),
        ("Precision and recall", _prc),
        ("Calibration", _calibration),
    ):
        for start in range(0, len(curved), _CURVES_PER_PLOT):
            some = curved[start : start + _CURVES_PER_PLOT]
            draw = partial(_draw_curves, curves=curves, result=result, shown=some, legend=legend)
            plots.append(Plot(f"{title}{scope}", size, draw))
    if positive is not None and curved:
        marked = threshold.value if threshold and threshold.label == positive else None
        draw = partial(_draw_thresholds, result=result, label=positive, marked=marked)
        plots.append(Plot(f"Thresholds{scope}", Size(_SQUARE + 2.4, _SQUARE + 0.6), draw))
    return plots


def shows_whole_matrix(result: Evaluation) -> bool:
    return result.header.outputs <= _MOST_CLASSES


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
    if label_width(labels) < 1.3 * _CELL:
        axes.set_xticks(places, labels)
    else:
        axes.set_xticks(places, labels, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(places, labels)
    axes.set(xlabel="Predicted", ylabel="Actual", ylim=(len(shown) - 0.5, -0.5))


def _draw_curves(
    figure: "Figure",
    curves: Callable[["Axes", Evaluation, list[int]], list["Line2D"]],
    result: Evaluation,
    shown: list[int],
    legend: float,
) -> None:
    axes = place_axes(figure, left=0.6, bottom=0.5, right=0.1 + legend, top=0.1)
    axes.set(xlim=_WHOLE_RANGE, ylim=_WHOLE_RANGE)
    lines = curves(axes, result, shown)
    if legend:
        texts = axes.legend(lines, "?" * len(lines), loc=(1.03, 0), frameon=False).get_texts()
        # Set afterwards, since a legend drops a label that starts with an underscore.
        for text, label in zip(texts, shown, strict=True):
            text.set_text(_short(result.header.classes[label]))


def _roc(axes: "Axes", result: Evaluation, shown: list[int]) -> list["Line2D"]:
    axes.set(xlabel="False positive rate", ylabel="True positive rate")
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    curves = map(result.curve, shown)
    return [axes.plot(curve.false_positive_rate, curve.recall)[0] for curve in curves]


def _prc(axes: "Axes", result: Evaluation, shown: list[int]) -> list["Line2D"]:
    """Drawn in steps, whose area is the one reported. The dotted line is that of guessing."""
    axes.set(xlabel="Recall", ylabel="Precision")
    lines = []
    for curve in map(result.curve, shown):
        if len(shown) == 1:
            axes.axhline(curve.precision[0], linestyle=":", color=GREY)
        precision = np.append(curve.precision[:-1], curve.precision[-2])
        lines += axes.plot(curve.recall, precision, drawstyle="steps-post")
    return lines


def _calibration(axes: "Axes", result: Evaluation, shown: list[int]) -> list["Line2D"]:
    axes.set(xlabel="Predicted probability", ylabel="Observed share")
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    return [axes.plot(*calibration(result, label), ".-")[0] for label in shown]


def _draw_thresholds(
    figure: "Figure", result: Evaluation, label: int, marked: float | None
) -> None:
    axes = place_axes(figure, left=0.6, bottom=0.5, right=1.8, top=0.1)
    chances = result.distribution[:, label]
    # Past the largest probability nothing is predicted, and precision has no meaning.
    thresholds = np.linspace(0, np.nanmax(chances), 201)
    for name in ("precision", "recall", "f1", "balanced-accuracy"):
        scorer = Scorer(METRICS[name], result.header, label)
        scores = scores_by_threshold(result, scorer, thresholds)
        axes.plot(thresholds, scores, label=scorer.metric.title)
    if marked is not None:
        axes.axvline(marked, linestyle="--", color=INK, linewidth=1, label=f"chosen: {marked:.3g}")
    axes.legend(loc=(1.03, 0), frameon=False)
    axes.set(xlabel="Threshold", ylabel="Score", xlim=_WHOLE_RANGE, ylim=_WHOLE_RANGE)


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
