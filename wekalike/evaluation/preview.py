"""An evaluation as a notebook shows it."""

import math

from wekalike.evaluation.pooled import PooledStatistics
from wekalike.evaluation.report import error_text
from wekalike.java.numbers import fixed, nonzero_num, num
from wekalike.markup.notebook import caption, table

_MOST_CLASSES = 50
_METRICS = {
    "balanced-accuracy": "Balanced accuracy",
    "log-loss": "Log loss",
    "brier": "Brier score",
}


def evaluation_html(result: PooledStatistics, *, with_matrix: bool = True) -> str:
    title = f"{nonzero_num(result.total_weight, 2)} rows of {result.header.relation}"
    page = caption(title) + table([], _summary(result))
    if not result.is_nominal or result.total_weight == 0:
        return page
    if result.header.outputs > _MOST_CLASSES:
        return page + caption("print() shows the figures of each class")
    return page + _by_class(result) + (_confusion(result) if with_matrix else "")


def _summary(result: PooledStatistics) -> list[list[str]]:
    def plain(value: float) -> str:
        return num(value, 4)

    def percent(value: float) -> str:
        return f"{plain(value)} %"

    def error(value: float) -> str:
        return error_text(value, result)

    def amount(value: float) -> str:
        return nonzero_num(value, 4)

    if result.is_nominal:
        figures = [("Accuracy", 100 * result.accuracy, percent), ("Kappa", result.kappa, plain)]
        figures += [(title, result.score(name), plain) for name, title in _METRICS.items()]
    else:
        figures = [("Correlation", result.correlation, plain)]
    figures += [
        ("Mean absolute error", result.mean_absolute_error, error),
        ("Root mean squared error", result.root_mean_squared_error, error),
        ("Relative absolute error", result.relative_absolute_error, percent),
        ("Root relative squared error", result.root_relative_squared_error, percent),
    ]
    left_out = [("Unclassified", result.unclassified), ("Ignored, with no class", result.ignored)]
    figures += [(name, weight, amount) for name, weight in left_out if weight > 0]
    return [[name, text(value)] for name, value, text in figures if not math.isnan(value)]


def _by_class(result: PooledStatistics) -> str:
    confusion = result.confusion
    rates = {
        "Precision": confusion.precision,
        "Recall": confusion.recall,
        "FP rate": confusion.false_positive_rate,
        "F-measure": confusion.f_measure,
        "MCC": confusion.matthews_correlation,
        "ROC area": result.roc_areas,
        "PRC area": result.prc_areas,
    }
    columns = [[*values, confusion.weighted_average(values)] for values in rates.values()]
    names = [*result.header.classes, "weighted average"]
    rows = (
        [name, *("?" if math.isnan(figure) else fixed(figure, 3) for figure in figures)]
        for name, *figures in zip(names, *columns, strict=True)
    )
    return table(["Class", *rates], rows)


def _confusion(result: PooledStatistics) -> str:
    classes = result.header.classes
    rows = (
        [label, *(nonzero_num(cell, 2) for cell in cells)]
        for label, cells in zip(classes, result.confusion.matrix.tolist(), strict=True)
    )
    return table(["Actual \\ predicted", *classes], rows)
