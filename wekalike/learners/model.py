"""What a classifier has learnt."""

from typing import NamedTuple

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs
from wekalike.java.arithmetic import EPSILON, first_largest
from wekalike.learners.densities import Densities
from wekalike.learners.learner import Learnt


class Threshold(NamedTuple):
    """A label, by index, is predicted wherever its probability is at least `value`."""

    label: int
    value: float


class Model(Learnt):
    """A classifier's frozen results. Only `distribution` must be written."""

    def distribution(self, data: Dataset) -> Floats:
        """One row per row of `data`: class probabilities, or one column holding the number.

        All zeros, or NaN for a number, leaves a row unclassified. The batch arrives whole and in
        order, under the training header, with its class blanked.
        """
        raise NotImplementedError(f"{type(self).__name__} must define distribution(data).")

    def predict(self, data: Dataset) -> Floats:
        """The predicted class cell of each row: a label's index or a number, NaN if none."""
        threshold = type(self).decision_threshold(self, data.header)  # A field may share its name.
        return predictions_from(self.distribution(data), data.header, threshold)

    def decision_threshold(self, header: Header) -> Threshold | None:
        """How probabilities become a label, if that is not to be the likeliest."""
        return None

    def class_densities(self, data: Dataset) -> Densities | None:
        """For a numeric class, each row's density and intervals, if the model has them.

        Every evaluation calls this and few use the result, so leave the work to its methods.
        """
        return None

    def describe(self, header: Header) -> str:
        """The model as text, for the report."""
        return f"{type(self).__name__} (this model has no text form)"

    def repeatable_text(self, header: Header) -> str:
        """What the checks compare between two fits: `describe`, less any times by the clock."""
        return self.describe(header)

    def graph(self, header: Header) -> str | None:
        """The model in Graphviz's DOT language, for `-g`; None if it has no such form."""
        return None

    def measures(self, header: Header) -> dict[str, float]:
        """Figures of the model's own, such as `{"TreeSize": 5}`, for an experiment's results.

        Each becomes a column named with the prefix `measure`. The names and their order may
        depend on the scheme's options, but not on the data.
        """
        return {}

    def tuned_values(self, header: Header) -> dict[str, float]:
        """Those `measures` that were chosen by tuning, which wrappers pass on as their own."""
        return {}

    def summary(self, header: Header) -> str | None:
        """A few words on the model, for the `Summary` column of an experiment's results."""
        return None

    def inputs(self, header: Header) -> Inputs:
        """What new rows must have. By default, every feature of the training data."""
        return Inputs(header)


def within_bounds(distribution: Floats, header: Header) -> Floats:
    """Probabilities that rounding has taken just past 0 or 1 are put there."""
    if not header.classes or not ((distribution < 0) | (distribution > 1)).any():
        return distribution
    bounded = distribution.clip(0, 1)
    return np.where(np.abs(distribution - bounded) < EPSILON, bounded, distribution)


def predictions_from(
    distribution: Floats, header: Header, threshold: Threshold | None = None
) -> Floats:
    """The first most probable class of each row, or its number; NaN if unclassified.

    With a threshold, a row that falls short of it gets the likeliest of the other labels.
    """
    if not header.class_attribute.is_nominal:
        return distribution[:, 0]
    distribution = np.asarray(distribution, dtype=np.float64)
    likeliest = first_largest(distribution)
    if threshold is None or header.outputs < 2:
        return likeliest
    others = distribution.copy()
    others[:, threshold.label] = -1
    reached = distribution[:, threshold.label] >= threshold.value
    decided = np.where(reached, threshold.label, others.argmax(axis=1))
    return np.where(np.isnan(likeliest), np.nan, decided)
