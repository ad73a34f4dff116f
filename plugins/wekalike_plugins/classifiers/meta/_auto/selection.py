"""Greedy ensemble selection, with replacement."""

from collections.abc import Iterable, Sequence

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints
from wekalike.plugin.ensembles import predictions_from
from wekalike.plugin.evaluation import Evaluation, Scored, Scorer, Threshold, best_threshold
from wekalike_plugins.classifiers.meta._auto.calibration import SquaredError

_STEPS = 25
_THRESHOLD_METRICS = ("balanced-accuracy", "f1", "kappa", "mcc")
"""Even odds serve accuracy, and precision or recall alone would drive a threshold to an end."""


class Objective:
    """Judges predictions for the held-out rows.

    Unless a metric was asked for, a blend is chosen by its squared error, which is much less
    noisy than a count of right labels.
    """

    def __init__(self, held_out: Dataset, scorer: Scorer, *, is_asked_for: bool) -> None:
        self._rows, self._scorer, self._is_asked_for = held_out, scorer, is_asked_for
        self.squared_error = SquaredError(held_out)

    def on(self, rows: Ints) -> "Objective":
        return Objective(self._rows.take(rows), self._scorer, is_asked_for=self._is_asked_for)

    def threshold(self, distribution: Floats) -> Threshold | None:
        """The best one, if the metric that was asked for gains by it."""
        scorer = self._scorer
        is_tuned = self._is_asked_for and scorer.metric.name in _THRESHOLD_METRICS
        if not is_tuned or scorer.positive is None:
            return None
        pooled = Evaluation([Scored(self._rows, distribution, None)])
        return Threshold(scorer.positive, best_threshold(pooled, scorer)[0])

    def score(self, distribution: Floats) -> float:
        rows = self._rows
        predicted = predictions_from(distribution, rows.header, self.threshold(distribution))
        return self._scorer(rows.targets, rows.weights, distribution, predicted)

    def loss(self, distribution: Floats) -> tuple[float, float]:
        """Less is better. The squared error settles ties."""
        merit = self._scorer.merit(self.score(distribution)) if self._is_asked_for else 0.0
        return -merit, self.squared_error(distribution)


def weighted_sum(predictions: Iterable[Floats], weights: Iterable[float]) -> Floats:
    first, *others = (weight * each for each, weight in zip(predictions, weights, strict=True))
    return sum(others, first)


def greedy_weights(predictions: Sequence[Floats], objective: Objective) -> Floats:
    """Add the member that helps most, again and again, and keep the best blend on the way."""
    counts, summed = np.zeros(len(predictions)), np.zeros_like(predictions[0])
    blends = []
    for size in range(1, _STEPS + 1):
        losses = [objective.loss((summed + each) / size) for each in predictions]
        chosen = losses.index(min(losses))
        counts[chosen] += 1
        summed += predictions[chosen]
        blends.append((losses[chosen], counts / size))
    return min(blends, key=lambda blend: blend[0])[1]
