"""Which column a table shows, and whether more of it is better."""

import re
from collections.abc import Collection

from wekalike.errors import OptionError, did_you_mean
from wekalike.experiment.results import DATE, holds_text
from wekalike.experiment.scores import MEASURE_PREFIX

SHORT_NAMES = {
    "accuracy": "Percent_correct",
    "error": "Percent_incorrect",
    "kappa": "Kappa_statistic",
    "auc": "Weighted_avg_area_under_ROC",
    "f1": "Weighted_avg_F_measure",
    "mcc": "Weighted_avg_matthews_correlation",
    "mae": "Mean_absolute_error",
    "rmse": "Root_mean_squared_error",
    "correlation": "Correlation_coefficient",
    "time": "Elapsed_Time_training",
}
_LESS_IS_BETTER = re.compile(
    rf"incorrect|unclassified|error|false_|scheme_entropy|time|size|^{MEASURE_PREFIX}",
    re.IGNORECASE,
)


def usual_metric(nominal: bool) -> str:
    return SHORT_NAMES["accuracy" if nominal else "rmse"]


def is_lower_better(column: str) -> bool:
    return bool(_LESS_IS_BETTER.search(column))


def metric_column(metric: str, columns: Collection[str]) -> str:
    """The column that a short name or a column's name, in any letter case, stands for."""
    numeric = [column for column in columns if not holds_text(column) and column != DATE]
    wanted = SHORT_NAMES.get(metric.lower(), metric)
    for column in numeric:
        if column.lower() == wanted.lower():
            return column
    if metric.lower() in SHORT_NAMES:
        raise OptionError(f"The metric {metric} does not apply to this kind of class.")
    hint = did_you_mean(metric, [*SHORT_NAMES, *numeric])
    hint = hint or f" Use {', '.join(SHORT_NAMES)} or the name of a result column."
    raise OptionError(f"These results have no metric {metric!r}.{hint}")
