"""An evaluation in WEKA's layout. Scripts read it by line and column, so every blank counts."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Floats
from wekalike.evaluation.costs import (
    CostMatrix,
    digits_before_point,
    is_fractional,
    widened_lengths,
)
from wekalike.evaluation.metrics import Scorer
from wekalike.evaluation.pooled import PooledStatistics
from wekalike.java.arithmetic import divide
from wekalike.java.numbers import fixed, nonzero_num, num

_LABEL_WIDTH = 35
_MARGIN_BINS = 500
_NEGLIGIBLE_ERROR = 1e-6
"""As a share of the class's range. About here the relative errors print as 0 too."""


class _Column(NamedTuple):
    head: str
    width: int
    values: Callable[[PooledStatistics], Floats]


_COLUMNS = (
    _Column("TP Rate", 9, lambda result: result.confusion.recall),
    _Column("FP Rate", 9, lambda result: result.confusion.false_positive_rate),
    _Column("Precision", 11, lambda result: result.confusion.precision),
    _Column("Recall", 9, lambda result: result.confusion.recall),
    _Column("F-Measure", 11, lambda result: result.confusion.f_measure),
    _Column("MCC", 9, lambda result: result.confusion.matthews_correlation),
    _Column("ROC Area", 10, lambda result: result.roc_areas),
    _Column("PRC Area", 10, lambda result: result.prc_areas),
)
_LABELS = {
    "correct": "Correctly Classified Instances",
    "incorrect": "Incorrectly Classified Instances",
    "kappa": "Kappa statistic",
    "total cost": "Total Cost",
    "average cost": "Average Cost",
    "kb relative": "K&B Relative Info Score",
    "kb information": "K&B Information Score",
    "correlation": "Correlation coefficient",
    "complexity 0": "Class complexity | order 0",
    "complexity scheme": "Class complexity | scheme",
    "complexity improvement": "Complexity improvement     (Sf)",
    "mae": "Mean absolute error",
    "rmse": "Root mean squared error",
    "rae": "Relative absolute error",
    "rrse": "Root relative squared error",
    "coverage": "Coverage of cases (0.95 level)",
    "region size": "Mean rel. region size (0.95 level)",
}
STATISTIC_NAMES = (*_LABELS, *(column.head.lower() for column in _COLUMNS))
"""What `-toggle` can switch."""


@dataclass(frozen=True)
class ReportStyle:
    """Which parts a report has."""

    hidden: frozenset[str] = frozenset({"coverage", "region size"})
    information: bool = False
    per_class: bool = True
    areas: bool = True
    costs: CostMatrix | None = None
    scorers: tuple[Scorer, ...] = ()


_USUAL = ReportStyle()


def report_text(result: PooledStatistics, style: ReportStyle = _USUAL) -> str:
    parts = [summary_text(result, style)]
    if result.is_nominal:
        if style.per_class:
            parts.append(per_class_text(result, style))
        parts.append(confusion_text(result))
    if style.scorers and result.total_weight > 0:
        parts.append(metrics_text(result, style.scorers))
    return "\n\n".join(parts)


def summary_text(result: PooledStatistics, style: ReportStyle = _USUAL) -> str:
    """The summary lines of WEKA's report."""
    figures = _figures(result, style) if result.total_weight > 0 else ()
    lines = [(_LABELS[name], text) for name, text in figures if name not in style.hidden]
    if result.unclassified > 0:
        lines.append(("UnClassified Instances", _count(result.unclassified, result)))
    lines.append(("Total Number of Instances", _amount(result.total_weight)))
    if result.ignored > 0:
        lines.append(("Ignored Class Unknown Instances".ljust(43), _amount(result.ignored)))
    return "".join(f"{label:<{_LABEL_WIDTH}}{text}\n" for label, text in lines)


def per_class_text(result: PooledStatistics, style: ReportStyle = _USUAL) -> str:
    classes = result.header.classes
    lines = [" " * 17] * (1 + len(classes)) + ["Weighted Avg.    "]
    for head, width, values_of in _COLUMNS:
        if head.lower() in style.hidden:
            continue
        withheld = head.endswith("Area") and not style.areas
        values = np.full(len(classes), np.nan) if withheld else values_of(result)
        figures = [*values.tolist(), result.confusion.weighted_average(values)]
        cells = [head, *("?" if math.isnan(figure) else fixed(figure, 3) for figure in figures)]
        lines = [line + cell.ljust(width) for line, cell in zip(lines, cells, strict=True)]
    rows = (f"{line}{name}\n" for line, name in zip(lines, ["Class", *classes, ""], strict=True))
    return "=== Detailed Accuracy By Class ===\n\n" + "".join(rows)


def confusion_text(result: PooledStatistics) -> str:
    matrix = result.confusion.matrix
    distinct = sorted(set(matrix.ravel().tolist()))
    names = [_letters(index) for index in range(len(matrix))]
    fractional = any(map(is_fractional, distinct))
    decimals_width = 3 if fractional else 0
    width = 1 + max(
        digits_before_point(distinct[-1], decimals_width),
        int(math.log(len(matrix)) / math.log(26)),
        len(names[-1]) - 1 + decimals_width,
    )
    decimals = 2 if fractional else 0
    width = max([width, *widened_lengths(distinct, decimals)])
    cell_texts = {cell: " " + nonzero_num(cell, decimals, width=width) for cell in distinct}
    head = "".join(f" {name:>{width - decimals_width}}{'':{decimals_width}}" for name in names)
    rows = (
        f"{''.join(map(cell_texts.__getitem__, cells))} | {name:>{width}} = {label}\n"
        for cells, name, label in zip(matrix.tolist(), names, result.header.classes, strict=True)
    )
    return f"=== Confusion Matrix ===\n\n{head}   <-- classified as\n{''.join(rows)}"


def metrics_text(result: PooledStatistics, scorers: Sequence[Scorer]) -> str:
    """The section that `--metric` and `--positive` add."""
    titles = [str(scorer)[0].upper() + str(scorer)[1:] for scorer in scorers]
    width = max([_LABEL_WIDTH, *map(len, titles)])
    lines = (
        f"{title:<{width}}{nonzero_num(result.score(scorer), 4, width=12)}\n"
        for title, scorer in zip(titles, scorers, strict=True)
    )
    return "=== Metrics ===\n\n" + "".join(lines)


def margin_text(result: PooledStatistics) -> str:
    """The cumulative distribution of the margins, for `-r`."""
    margins, weights = result.margins
    bins = np.clip(np.nan_to_num((margins + 1) / 2 * _MARGIN_BINS), 0, _MARGIN_BINS)
    bin_weights = np.bincount(bins.astype(np.intp), weights, _MARGIN_BINS + 1)
    lines = []
    for index, cumulative in enumerate(np.cumsum(bin_weights).tolist()):
        if index == 0 or bin_weights[index] != 0:
            margin = num(index * 2 / _MARGIN_BINS - 1, 3, width=7)
            lines.append(f"{margin} {num(result.percent(cumulative), 3, width=7)}\n")
    return "".join(lines)


def error_text(error: float, result: PooledStatistics, *, width: int | None = None) -> str:
    """Four decimals, or more for a numeric class on so small a scale that these would be 0."""
    negligible = math.inf if result.is_nominal else _NEGLIGIBLE_ERROR * result.class_range
    return nonzero_num(error, 4, width=width, negligible=negligible)


def _figures(result: PooledStatistics, style: ReportStyle) -> Iterator[tuple[str, str]]:
    if result.is_nominal:
        yield "correct", _count(result.correct, result)
        yield "incorrect", _count(result.incorrect, result)
        yield "kappa", _plain(result.kappa)
        if style.costs:
            cost = result.total_cost(style.costs)
            yield "total cost", _amount(cost)
            yield "average cost", _amount(cost / result.total_weight)
        if style.information:
            yield "kb relative", _percent(result.relative_information_score)
            yield "kb information", _bits(result.information_score, result)
    else:
        yield "correlation", _plain(result.correlation)
    if style.information and result.has_densities:
        yield "complexity 0", _bits(result.prior_entropy, result)
        yield "complexity scheme", _bits(result.scheme_entropy, result)
        yield "complexity improvement", _bits(result.prior_entropy - result.scheme_entropy, result)
    yield "mae", error_text(result.mean_absolute_error, result, width=12)
    yield "rmse", error_text(result.root_mean_squared_error, result, width=12)
    if result.has_priors:
        yield "rae", _percent(result.relative_absolute_error)
        yield "rrse", _percent(result.root_relative_squared_error)
    if result.has_densities and "coverage" not in style.hidden:
        yield "coverage", _percent(result.coverage)
    if result.has_densities and result.has_priors and "region size" not in style.hidden:
        yield "region size", _percent(result.region_size)


def _bits(amount: float, result: PooledStatistics) -> str:
    return f"{_plain(amount)} bits{_plain(divide(amount, result.classified))} bits/instance"


def _plain(value: float) -> str:
    return num(value, 4, width=12)


def _amount(value: float) -> str:
    """A weight or a cost, which has no scale of its own below which it would be nothing."""
    return nonzero_num(value, 4, width=12)


def _percent(value: float) -> str:
    return _plain(value) + " %"


def _count(weight: float, result: PooledStatistics) -> str:
    return f"{_amount(weight)}     {_amount(result.percent(weight))} %"


def _letters(index: int) -> str:
    """a to z, then aa, ab and so on."""
    higher, letter = divmod(index, 26)
    return (_letters(higher - 1) if higher else "") + chr(ord("a") + letter)
