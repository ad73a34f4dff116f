"""Threshold curves, and the areas under them."""

from dataclasses import dataclass

import numpy as np

from wekalike.arrays import Bools, Floats
from wekalike.data import Attribute, Dataset, Header
from wekalike.evaluation import _curves
from wekalike.java.arithmetic import weka_order


@dataclass(frozen=True, eq=False)
class Curve:
    """For each distinct score, ascending: the weights if rows from there up count as positive."""

    thresholds: Floats
    true_positives: Floats
    false_negatives: Floats
    false_positives: Floats
    true_negatives: Floats

    @property
    def recall(self) -> Floats:
        return ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def precision(self) -> Floats:
        return ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def false_positive_rate(self) -> Floats:
        return ratio(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def roc_area(self) -> float:
        """Rows with equal scores count half."""
        return _curves.roc_area(self.true_positives, self.false_positives)

    @property
    def prc_area(self) -> float:
        """A sum of steps, with no interpolation."""
        return _curves.prc_area(self.true_positives, self.false_negatives, self.false_positives)

    def to_dataset(self) -> Dataset:
        """The table that `-threshold-file` writes."""
        hits, misses = self.true_positives, self.false_negatives
        called = hits + self.false_positives
        sample_size = ratio(called, called + self.true_negatives + misses)
        hits_by_chance = sample_size * (hits + misses)
        precision, recall = self.precision, self.recall
        columns = {
            "True Positives": hits,
            "False Negatives": misses,
            "False Positives": self.false_positives,
            "True Negatives": self.true_negatives,
            "False Positive Rate": self.false_positive_rate,
            "True Positive Rate": recall,
            "Precision": precision,
            "Recall": recall,
            "Fallout": ratio(self.false_positives, called),
            "FMeasure": ratio(2 * precision * recall, precision + recall),
            "Sample Size": sample_size,
            "Lift": np.where(hits_by_chance < 1, np.nan, ratio(hits, hits_by_chance)),
            "Threshold": self.thresholds,
        }
        header = Header("ThresholdCurve", tuple(map(Attribute, columns)))
        return Dataset(header, np.column_stack(list(columns.values())))


def threshold_curve(scores: Floats, positive: Bools, weights: Floats) -> Curve:
    if len(scores) == 0:
        nothing = np.zeros(1)
        return Curve(nothing, nothing, nothing, nothing, nothing)
    points = _curves.curve_points(scores, positive.view(np.uint8), weights, weka_order(scores))
    return Curve(*points)


def ratio(numerators: Floats, denominators: Floats) -> Floats:
    """IEEE division, without NumPy's warnings."""
    with np.errstate(all="ignore"):
        return numerators / denominators
