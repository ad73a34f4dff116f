"""How each metric follows from targets, weights and a model's output."""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Bools, Floats, Ints
from wekalike.evaluation.curves import Curve, threshold_curve
from wekalike.java.arithmetic import divide, first_largest, log, row_totals, total

_CORRELATION_TOLERANCE = 1e-4


class Outputs(NamedTuple):
    """Rows that have a class, and what a model made of them."""

    targets: Floats
    weights: Floats
    distribution: Floats
    decided: Floats | None
    nominal: bool
    positive: int | None

    def take(self, rows: Bools) -> "Outputs":
        return self._replace(
            targets=self.targets[rows],
            weights=self.weights[rows],
            distribution=self.distribution[rows],
            decided=None if self.decided is None else self.decided[rows],
        )

    @property
    def labels(self) -> Ints:
        return self.targets.astype(np.intp)

    @property
    def predicted(self) -> Floats:
        if self.decided is not None:
            return self.decided
        return first_largest(self.distribution) if self.nominal else self.distribution[:, 0]

    def mean(self, per_row: Floats) -> float:
        return divide(total(per_row * self.weights), total(self.weights))


class Counts(NamedTuple):
    """Weights by label, along the last axis. An unclassified row is a miss of its label."""

    hits: Floats
    actual: Floats
    called: Floats
    positive: int | None

    @classmethod
    def of(cls, outputs: Outputs) -> "Counts":
        size, labels, weights = outputs.distribution.shape[1], outputs.labels, outputs.weights
        predicted = outputs.predicted
        called = np.fmin(predicted, size).astype(np.intp)  # fmin passes over NaN
        return cls(
            np.bincount(labels, weights * (called == labels), size).astype(np.float64),
            np.bincount(labels, weights, size).astype(np.float64),
            np.bincount(called, weights, size + 1)[:size].astype(np.float64),
            outputs.positive,
        )

    @property
    def weight(self) -> Floats:
        return _sums(self.actual)

    def of_positive(self, per_label: Floats) -> Floats:
        if self.positive is not None:
            return per_label[..., self.positive]
        return _sums(np.where(self.actual > 0, per_label * self.actual, 0)) / self.weight


class FromCounts:
    """A metric of predicted labels. `of_counts` scores many tables of counts in one call."""

    def __init__(self, of_counts: Callable[[Counts], Floats]) -> None:
        self.of_counts = of_counts

    def __call__(self, outputs: Outputs) -> float:
        return float(self.of_counts(Counts.of(outputs)))


def _accuracy(counts: Counts) -> Floats:
    return _sums(counts.hits) / counts.weight


def _error_rate(counts: Counts) -> Floats:
    return _sums(counts.actual - counts.hits) / counts.weight


def _balanced_accuracy(counts: Counts) -> Floats:
    occurs = counts.actual > 0
    return _sums(np.where(occurs, counts.hits / counts.actual, 0)) / _sums(
        occurs.astype(np.float64)
    )


def _kappa(counts: Counts) -> Floats:
    by_chance = _sums(counts.actual * counts.called) / counts.weight**2
    return np.where(by_chance >= 1, 1.0, (_accuracy(counts) - by_chance) / (1 - by_chance))


def _precision(counts: Counts) -> Floats:
    return counts.of_positive(_zero_if_missed(counts.hits / counts.called, counts))


def _recall(counts: Counts) -> Floats:
    return counts.of_positive(counts.hits / counts.actual)


def _f1(counts: Counts) -> Floats:
    return counts.of_positive(2 * counts.hits / (counts.actual + counts.called))


def _matthews_correlation(counts: Counts) -> Floats:
    hits, actual, called, _ = counts
    weight = counts.weight[..., None]
    spread = np.sqrt(actual * (weight - actual) * called * (weight - called))
    scores = np.where(spread > 0, (hits * weight - actual * called) / spread, 0)
    return counts.of_positive(np.where((actual > 0) & (actual < weight), scores, np.nan))


accuracy = FromCounts(_accuracy)
error_rate = FromCounts(_error_rate)
balanced_accuracy = FromCounts(_balanced_accuracy)
kappa = FromCounts(_kappa)
precision = FromCounts(_precision)
recall = FromCounts(_recall)
f1 = FromCounts(_f1)
matthews_correlation = FromCounts(_matthews_correlation)


def roc_area(outputs: Outputs) -> float:
    return _area(outputs, lambda curve: curve.roc_area)


def prc_area(outputs: Outputs) -> float:
    return _area(outputs, lambda curve: curve.prc_area)


def log_loss(outputs: Outputs) -> float:
    """In nats. A probability of 0 counts as 2.2e-16, so that one row cannot make it infinite."""
    chances = outputs.distribution[np.arange(len(outputs.targets)), outputs.labels]
    return outputs.mean(-log(chances.clip(sys.float_info.epsilon, 1)))


def brier_score(outputs: Outputs) -> float:
    """Squared errors added over the labels; halved for two, which is then the error of either."""
    errors = misses(outputs.distribution, outputs.targets, nominal=True)
    return outputs.mean(row_totals(errors * errors)) / (2 if errors.shape[1] == 2 else 1)


def mean_absolute_error(outputs: Outputs) -> float:
    return _mean_error(_classified(outputs), np.abs)


def rms_error(outputs: Outputs) -> float:
    return math.sqrt(_mean_error(_classified(outputs), np.square))


def correlation(outputs: Outputs) -> float:
    outputs = _classified(outputs)
    return pearson(outputs.targets, outputs.predicted, outputs.weights, total(outputs.weights))


def misses(distribution: Floats, targets: Floats, *, nominal: bool) -> Floats:
    """The output less the truth. What it gives for a row without a class has no meaning."""
    if not nominal:
        return distribution - targets[:, None]
    errors = distribution.copy()
    errors[np.arange(len(targets)), np.fmax(targets, 0).astype(np.intp)] -= 1
    return errors


def pearson(actual: Floats, predicted: Floats, weights: Floats, weight: float) -> float:
    def coefficient(actual: Floats, predicted: Floats) -> float:
        product = spread(actual, actual) * spread(predicted, predicted)
        return 0.0 if product <= 0 else divide(spread(actual, predicted), math.sqrt(product))

    def spread(first: Floats, second: Floats) -> float:
        means = divide(total(weights * first) * total(weights * second), weight)
        return total(weights * first * second) - means

    with np.errstate(all="ignore"):
        as_weka = coefficient(actual, predicted)
        # WEKA's raw sums cancel when the values are large beside their spread.
        shifted = coefficient(actual - actual[:1], predicted - predicted[:1])
    return shifted if abs(as_weka - shifted) > _CORRELATION_TOLERANCE else as_weka


def _area(outputs: Outputs, area_of: Callable[[Curve], float]) -> float:
    def area(label: int) -> float:
        scores = outputs.distribution[:, label]
        return area_of(threshold_curve(scores, outputs.targets == label, outputs.weights))

    if outputs.positive is not None:
        return area(outputs.positive)
    weights = np.bincount(outputs.labels, outputs.weights).astype(np.float64)
    occurring = np.flatnonzero(weights)
    areas = np.array([area(label) for label in occurring.tolist()])
    return divide(total(areas * weights[occurring]), total(weights))


def _classified(outputs: Outputs) -> Outputs:
    known = ~np.isnan(outputs.predicted)
    return outputs if known.all() else outputs.take(known)


def _mean_error(outputs: Outputs, size: Callable[[Floats], Floats]) -> float:
    errors = misses(outputs.distribution, outputs.targets, nominal=outputs.nominal)
    return outputs.mean(row_totals(size(errors))) / int(errors.shape[1])


def _zero_if_missed(scores: Floats, counts: Counts) -> Floats:
    """A label that occurs and is never predicted scores 0."""
    return np.where((counts.called == 0) & (counts.actual > 0), 0.0, scores)


def _sums(by_label: Floats) -> Floats:
    return np.asarray(np.add.accumulate(by_label, axis=-1)[..., -1])
