"""Which result column holds a metric, and whether more of it is better."""

import re
from collections.abc import Collection

from wekalike.errors import OptionError, did_you_mean
from wekalike.evaluation.metrics import METRICS, known_metric
from wekalike.experiment.comparison.plan import PlannedData
from wekalike.experiment.results import DATE, holds_text
from wekalike.experiment.scores import ADDED_COLUMNS, MEASURE_PREFIX

METRIC_NAMES = (*METRICS, "time")
# Where a metric has a positive label, these are the means over all labels.
_WEKA_COLUMNS = {
    "accuracy": "Percent_correct",
    "error": "Percent_incorrect",
    "kappa": "Kappa_statistic",
    "precision": "Weighted_avg_IR_precision",
    "recall": "Weighted_avg_IR_recall",
    "f1": "Weighted_avg_F_measure",
    "mcc": "Weighted_avg_matthews_correlation",
    "auc": "Weighted_avg_area_under_ROC",
    "pr-auc": "Weighted_avg_area_under_PRC",
    "mae": "Mean_absolute_error",
    "rmse": "Root_mean_squared_error",
    "correlation": "Correlation_coefficient",
    "time": "Elapsed_Time_training",
}
_ADDED_METRICS = {column: METRICS[name] for name, column in ADDED_COLUMNS.items()}
_LESS_IS_BETTER = re.compile(
    rf"incorrect|unclassified|error|false_|scheme_entropy|time|size|^{MEASURE_PREFIX}",
    re.IGNORECASE,
)


def is_lower_better(column: str) -> bool:
    if metric := _ADDED_METRICS.get(column):
        return metric.lower_is_better
    return bool(_LESS_IS_BETTER.search(column))


def positive_title(column: str) -> str | None:
    """What a column of the positive label measures, such as `F1`; None for any other column."""
    metric = _ADDED_METRICS.get(column)
    return metric.title if metric and metric.has_positive else None


def metric_column(metric: str | None, data: PlannedData, columns: Collection[str]) -> str:
    """The column that a metric's or a column's name, in any letter case, means for a data set."""
    metric = metric or ("accuracy" if data.nominal else "rmse")
    known = known_metric(metric)
    name = known.name if known else metric.lower()
    if name in ADDED_COLUMNS and (data.positive is not None or name not in _WEKA_COLUMNS):
        wanted = ADDED_COLUMNS[name]
    else:
        wanted = _WEKA_COLUMNS.get(name, metric)
    numeric = [column for column in columns if not holds_text(column) and column != DATE]
    for column in numeric:
        if column.lower() == wanted.lower():
            return column
    if wanted in _ADDED_METRICS and _WEKA_COLUMNS["accuracy"] in numeric:
        raise OptionError(
            f"These results have no {name}. Name the data and the schemes to compute it."
        )
    if known:
        raise OptionError(f"The metric {metric} does not apply to this kind of class.")
    hint = did_you_mean(metric, [*METRIC_NAMES, *numeric])
    hint = hint or f" Use {', '.join(METRIC_NAMES)} or the name of a result column."
    raise OptionError(f"These results have no metric {metric!r}.{hint}")
