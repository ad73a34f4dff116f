"""Choosing the probability from which the positive label is predicted."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Base, Dataset, Handles, Header, Option, default_scheme
from wekalike.plugin.evaluation import (
    METRIC,
    Threshold,
    best_threshold,
    choose_scorer,
    evaluate_splits,
    find_metric,
    require_threshold_metric,
)
from wekalike_plugins.classifiers.meta._tuning.tuner import Tuner, TunerModel


class TuneThresholdModel(TunerModel):
    label: int
    value: float
    criterion: str
    score: float
    untuned_score: float

    def decision_threshold(self, header: Header) -> Threshold:
        return Threshold(self.label, self.value)

    def describe(self, header: Header) -> str:
        return (
            f"{self.summary(header)}.\nThe cross-validated {self.criterion} is then "
            f"{self.score:.4f}, and {self.untuned_score:.4f} without that threshold.\n\n"
            f"{self.member}"
        )

    def summary(self, header: Header) -> str:
        label = header.classes[self.label]
        return f"Predicts {label} where its probability is at least {self.value:.4g}"

    def tuned_values(self, header: Header) -> dict[str, float]:
        return super().tuned_values(header) | {"Chosen_threshold": self.value}

    def validate(self, header: Header) -> None:
        super().validate(header)
        if not (0 <= self.label < len(header.classes) and 0 <= self.value <= 1):
            raise ValueError("the threshold does not fit the class")


class TuneThreshold(Tuner):
    """Chooses the probability from which the positive label is predicted, for a metric.

    The threshold is the best one on cross-validated predictions for the training rows. Only the
    predicted labels change, and the probabilities stay those of the base. A row that falls short
    gets the likeliest other label. By default the rarest label is the positive one.

    Learnt figures
    --------------
    `Chosen_threshold` in `fitted.measures()` is the threshold, `fitted.model.score` its
    cross-validated score, and `fitted.model.member` the fitted base.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import TuneThreshold
    >>> fitted = TuneThreshold(base="NaiveBayes").fit(wekalike.load_dataset("labor"))
    >>> fitted.model.criterion, fitted.model.score >= fitted.model.untuned_score
    ('F1 of bad', True)
    """

    metric: Annotated[
        str | None,
        Option("--metric", "A metric of predicted labels (default: f1).", codec=METRIC),
    ] = None
    base: Base = default_scheme("weka.classifiers.functions.Logistic")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.metric is not None:
            require_threshold_metric(find_metric(self.metric))

    def capabilities(self) -> Handles:
        return super().capabilities() & ~(Handles.NUMERIC_CLASS | Handles.DATE_CLASS)

    def train(self, data: Dataset) -> TuneThresholdModel:
        positive = _rarest_of_many(data) if self.positive is None else self.positive
        scorer = choose_scorer(data, self.metric or "f1", positive)
        assert scorer.positive is not None
        data, splits = self.folded(data)
        held_out = evaluate_splits(self.base, data, splits)
        value, score = best_threshold(held_out, scorer)
        return TuneThresholdModel(
            member=self.base.fit(data),
            label=scorer.positive,
            value=value,
            criterion=str(scorer),
            score=score,
            untuned_score=held_out.score(scorer),
        )


def _rarest_of_many(data: Dataset) -> str | None:
    """None for two labels, to which the rule of all metrics applies."""
    classes = data.header.classes
    weights = np.bincount(data.y, data.weights, len(classes))
    return None if len(classes) == 2 else classes[np.where(weights > 0, weights, np.inf).argmin()]
