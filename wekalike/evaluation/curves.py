"""Threshold curves, and the areas under them."""

import math
from dataclasses import dataclass

import numpy as np

from wekalike.arrays import Bools, Floats
from wekalike.data import Attribute, Dataset, Header
from wekalike.java.arithmetic import divide, total, weka_order

_CLOSING_STEP = 1e-5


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
        positive_drops = -np.diff(self.true_positives, append=0)
        negative_drops = -np.diff(self.false_positives, append=0)
        passed = np.concatenate([[0], np.cumsum(negative_drops)[:-1]])
        area = total(positive_drops * (passed + negative_drops / 2))
        return divide(area, float(self.false_positives[0] * self.true_positives[0]))

    @property
    def prc_area(self) -> float:
        """A sum of steps, with no interpolation."""
        steps = self.precision[:-1] * -np.diff(self.recall)
        return total(steps[::-1]) or math.nan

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
    order = weka_order(scores)
    ascending = scores[order]
    opens_group = np.concatenate([[True], ascending[1:] > ascending[:-1]])
    groups = np.cumsum(opens_group) - 1

    def above_and_below(class_weights: Floats) -> tuple[Floats, Floats]:
        moved = np.bincount(groups, class_weights[order])[:-1]
        everything = total(class_weights)
        above = np.subtract.accumulate(np.concatenate([[everything], moved]))
        below = np.cumsum(np.concatenate([[0], moved]))
        return np.append(above, 0), np.append(below, everything)

    hits, misses = above_and_below(weights * positive)
    alarms, rejections = above_and_below(weights * ~positive)
    thresholds = np.append(ascending[opens_group], ascending[-1] + _CLOSING_STEP)
    already_closed = misses[-2] == misses[-1] and rejections[-2] == rejections[-1]
    points = slice(-1 if already_closed else None)
    return Curve(
        thresholds[points], hits[points], misses[points], alarms[points], rejections[points]
    )


def ratio(numerators: Floats, denominators: Floats) -> Floats:
    """IEEE division, without NumPy's warnings."""
    with np.errstate(all="ignore"):
        return numerators / denominators
