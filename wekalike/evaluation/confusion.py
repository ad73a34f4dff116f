"""The confusion matrix, and every statistic that follows from it."""

import math

import numpy as np

from wekalike.arrays import Floats, read_only
from wekalike.evaluation.curves import ratio
from wekalike.java.arithmetic import divide, row_totals, total


class Confusion:
    """`matrix` holds weights, by actual and predicted class. Each rate has an entry per class."""

    def __init__(self, matrix: Floats, classified: float) -> None:
        """The counts are differences of totals, as in WEKA; that fixes their last bits."""
        self.matrix = read_only(matrix)
        self.classified = classified
        self.actual = row_totals(matrix)
        self.predicted = row_totals(matrix.T)
        self.true_positives = np.diagonal(matrix).copy()
        self.false_positives = self.predicted - self.true_positives
        self.false_negatives = self.actual - self.true_positives
        self.negatives = classified - self.actual
        self.true_negatives = self.negatives - self.false_positives

    @property
    def recall(self) -> Floats:
        """Also called the true positive rate."""
        return ratio(self.true_positives, self.actual)

    @property
    def false_negative_rate(self) -> Floats:
        return ratio(self.false_negatives, self.actual)

    @property
    def false_positive_rate(self) -> Floats:
        return ratio(self.false_positives, self.negatives)

    @property
    def true_negative_rate(self) -> Floats:
        return ratio(self.true_negatives, self.negatives)

    @property
    def precision(self) -> Floats:
        return ratio(self.true_positives, self.predicted)

    @property
    def f_measure(self) -> Floats:
        precision, recall = self.precision, self.recall
        harmonic_mean = ratio(2 * precision * recall, precision + recall)
        return np.where(precision + recall == 0, 0, harmonic_mean)

    @property
    def matthews_correlation(self) -> Floats:
        hits, alarms = self.true_positives, self.false_positives
        misses, rejections = self.false_negatives, self.true_negatives
        margins = (hits + alarms) * (hits + misses) * (rejections + alarms) * (rejections + misses)
        with np.errstate(invalid="ignore"):
            return ratio(hits * rejections - alarms * misses, np.sqrt(margins))

    @property
    def kappa(self) -> float:
        weight = total(self.matrix.ravel())
        if weight == 0:
            return math.nan
        observed = total(self.true_positives) / weight
        by_chance = divide(total(self.actual * self.predicted), weight * weight)
        return (observed - by_chance) / (1 - by_chance) if by_chance < 1 else 1.0

    def weighted_average(self, per_class: Floats) -> float:
        """The mean over the classes that occur, by their weight."""
        occurs = self.actual > 0
        return divide(total(per_class[occurs] * self.actual[occurs]), self.classified)
