"""The one set of metrics by which models are compared, tuned and explained."""

import enum
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.errors import OptionError, did_you_mean
from wekalike.evaluation import formulas
from wekalike.evaluation.formulas import Outputs
from wekalike.learners.training_record import rarer_label
from wekalike.options.codecs import text_codec

_SKEWED_SHARE = 0.5
"""A class is skewed if a label has less than this much of an even share of the rows."""


class Judges(enum.Enum):
    """What a metric looks at. Only those of the first kind depend on a threshold."""

    LABELS = "predicted labels"
    PROBABILITIES = "probabilities"
    ERRORS = "probabilities or numbers"
    NUMBERS = "numbers"


@dataclass(frozen=True)
class Metric:
    """A measure of predictions. `on` applies it to the class of a data set."""

    name: str
    title: str
    formula: Callable[[Outputs], float]
    judges: Judges
    lower_is_better: bool = False
    has_positive: bool = False
    """Whether it is of one label. Without one, it is the mean over the labels by their weight."""

    def suits(self, header: Header) -> bool:
        if header.class_attribute.is_nominal:
            return self.judges is not Judges.NUMBERS
        return self.judges in (Judges.ERRORS, Judges.NUMBERS)

    def on(self, data: Dataset, positive: str | None = None) -> "Scorer":
        """Refuse a class that the metric does not suit, and settle the positive label."""
        header = data.header
        if not self.suits(header):
            kind = "nominal" if header.class_attribute.is_nominal else "numeric"
            others = ", ".join(name for name, each in METRICS.items() if each.suits(header))
            raise OptionError(
                f"The metric {self.name} does not suit the {kind} class "
                f"{header.class_attribute.name!r}. Use one of: {others}."
            )
        return Scorer(self, header, positive_label(data, positive))


@dataclass(frozen=True)
class Scorer:
    """A metric for one class attribute and positive label. It prints as `F1 of yes`."""

    metric: Metric
    header: Header
    positive: int | None

    def __str__(self) -> str:
        if not self.metric.has_positive:
            return self.metric.title
        if self.positive is None:
            return f"weighted mean {self.metric.title}"
        return f"{self.metric.title} of {self.positive_name}"

    @property
    def positive_name(self) -> str | None:
        return None if self.positive is None else self.header.classes[self.positive]

    def __call__(
        self,
        targets: Floats,
        weights: Floats,
        distribution: Floats,
        predicted: Floats | None = None,
    ) -> float:
        """The score of the rows that have a class; NaN if it is undefined for them.

        `predicted` holds the model's decisions, if they are not the likeliest labels.
        """
        nominal = self.header.class_attribute.is_nominal
        outputs = Outputs(targets, weights, distribution, predicted, nominal, self.positive)
        known = ~np.isnan(targets)
        with np.errstate(all="ignore"):
            return float(self.metric.formula(outputs if known.all() else outputs.take(known)))

    def merit(self, score: float) -> float:
        """The score turned so that more is better, with an undefined one as the worst."""
        if np.isnan(score):
            return -np.inf
        return -score if self.metric.lower_is_better else score


def _less(metric: Metric) -> Metric:
    return replace(metric, lower_is_better=True)


def _of_label(metric: Metric) -> Metric:
    return replace(metric, has_positive=True)


METRICS = {
    metric.name: metric
    for metric in (
        Metric("accuracy", "accuracy", formulas.accuracy, Judges.LABELS),
        _less(Metric("error", "error rate", formulas.error_rate, Judges.LABELS)),
        Metric("balanced-accuracy", "balanced accuracy", formulas.balanced_accuracy, Judges.LABELS),
        Metric("kappa", "kappa", formulas.kappa, Judges.LABELS),
        _of_label(Metric("precision", "precision", formulas.precision, Judges.LABELS)),
        _of_label(Metric("recall", "recall", formulas.recall, Judges.LABELS)),
        _of_label(Metric("f1", "F1", formulas.f1, Judges.LABELS)),
        _of_label(Metric("mcc", "MCC", formulas.matthews_correlation, Judges.LABELS)),
        _of_label(Metric("auc", "ROC area", formulas.roc_area, Judges.PROBABILITIES)),
        _of_label(
            Metric("pr-auc", "precision-recall area", formulas.prc_area, Judges.PROBABILITIES)
        ),
        _less(Metric("log-loss", "log loss", formulas.log_loss, Judges.PROBABILITIES)),
        _less(Metric("brier", "Brier score", formulas.brier_score, Judges.PROBABILITIES)),
        _less(Metric("mae", "mean absolute error", formulas.mean_absolute_error, Judges.ERRORS)),
        _less(Metric("rmse", "root mean squared error", formulas.rms_error, Judges.ERRORS)),
        Metric("correlation", "correlation", formulas.correlation, Judges.NUMBERS),
    )
}
_OTHER_NAMES = {"roc-auc": "auc", "roc": "auc", "prc": "pr-auc", "average-precision": "pr-auc"}
_BY_LETTERS = {
    name.replace("-", ""): METRICS[_OTHER_NAMES.get(name, name)]
    for name in (*METRICS, *_OTHER_NAMES)
}


def known_metric(name: str) -> Metric | None:
    """The metric of this name, whatever its letter case, hyphens and underscores."""
    return _BY_LETTERS.get("".join(filter(str.isalnum, name.lower())))


def find_metric(name: str) -> Metric:
    """The metric of this name. An unknown name raises `OptionError`."""
    if metric := known_metric(name):
        return metric
    hint = did_you_mean(name, METRICS) or f" Use one of: {', '.join(METRICS)}."
    raise OptionError(f"There is no metric {name!r}.{hint}")


METRIC = text_codec("METRIC", lambda name: find_metric(name).name)
"""The codec of an option that names a metric."""


def choose_scorer(data: Dataset, metric: str | None = None, positive: str | None = None) -> Scorer:
    """The `Scorer` for `--metric` and `--positive`. By default, the metric suits the class."""
    return (fitting_metric(data) if metric is None else find_metric(metric)).on(data, positive)


def fitting_metric(data: Dataset) -> Metric:
    """Accuracy, unless the class is numeric or so skewed that guessing one label scores well."""
    if not data.header.class_attribute.is_nominal:
        return METRICS["rmse"]
    if not is_skewed(data):
        return METRICS["accuracy"]
    return METRICS["auc" if len(data.header.classes) == 2 else "balanced-accuracy"]


def is_skewed(data: Dataset) -> bool:
    """Whether a label that occurs has under half of an even share: 25 % for one of two."""
    weights = _label_weights(data)
    weights = weights[weights > 0]
    return len(weights) > 1 and bool(weights.min() < _SKEWED_SHARE * weights.mean())


def positive_label(data: Dataset, name: str | None = None) -> int | None:
    """The index of the named label or else the rarer of two, the second in a tie; or None."""
    return rarer_label(data) if name is None else label_index(data.header, name)


def label_index(header: Header, name: str) -> int:
    """The index of a positive label that a user has named."""
    attribute = header.class_attribute
    if not attribute.is_nominal:
        raise OptionError(f"The class {attribute.name!r} is numeric, so no label is positive.")
    if name not in attribute.labels:
        raise OptionError(
            f"The positive label {name!r} is not a label of {attribute.name!r}. "
            f"Use one of: {', '.join(attribute.labels)}."
        )
    return attribute.labels.index(name)


def _label_weights(data: Dataset) -> Floats:
    data = data.labelled()
    return np.bincount(data.y, data.weights, len(data.header.classes)).astype(np.float64)
