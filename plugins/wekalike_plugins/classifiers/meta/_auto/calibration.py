"""Making a member's output fit to be averaged with the others'."""

import numpy as np

from wekalike.plugin import Dataset, Floats
from wekalike.plugin.java import row_totals, total

POWERS = (1.0, 0.75, 1.5, 0.5, 2.0, 0.25, 3.0, 4.0)
"""Roots and products give these, so that all processors round them alike. Ties go to the first."""


def completed(distribution: Floats, baseline: Floats) -> Floats:
    """With the baseline's answer in each row that a member left unclassified."""
    sums = row_totals(distribution)
    answered = np.isfinite(sums) if len(baseline) == 1 else np.isfinite(sums) & (sums > 0)
    return distribution if answered.all() else np.where(answered[:, None], distribution, baseline)


def sharpened(distribution: Floats, power: float) -> Floats:
    """Probabilities raised to one of `POWERS`, and made to add up to 1. Numbers stay."""
    if distribution.shape[1] == 1:
        return distribution
    factor = np.maximum(distribution, 0)
    while power % 1:
        factor, power = np.sqrt(factor), 2 * power
    raised = factor
    for _ in range(int(power) - 1):
        raised = raised * factor
    return raised / row_totals(raised)[:, None]


class SquaredError:
    """The weighted mean squared error on some rows: for a nominal class, the Brier score."""

    def __init__(self, data: Dataset) -> None:
        self._shares = data.weights / total(data.weights)
        self._truth = data.targets[:, None]
        if classes := data.header.classes:
            self._truth = (self._truth == np.arange(len(classes))).astype(np.float64)
        if len(classes) == 2:  # The metric `brier` counts the error of either label once.
            self._shares = self._shares / 2

    def __call__(self, distribution: Floats) -> float:
        with np.errstate(over="ignore"):
            return total(self._shares * row_totals(np.square(distribution - self._truth)))

    def best_power(self, distribution: Floats) -> float:
        return min(POWERS, key=lambda power: self(sharpened(distribution, power)))
