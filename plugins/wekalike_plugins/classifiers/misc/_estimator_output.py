"""Class labels as an estimator expects them, and its answers as a distribution."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from wekalike.plugin import Array, Floats, Ints

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_MARGIN = 1e-6


def label_values(labels: Sequence[str]) -> Array:
    """What `y` would hold in scikit-learn, since options such as `class_weight` name labels."""
    if all(_WHOLE_NUMBER.fullmatch(label) for label in labels):
        return np.array([int(label) for label in labels])
    if sorted(label.lower() for label in labels) == ["false", "true"]:
        return np.array([label.lower() == "true" for label in labels])
    return np.array(labels)


def class_distribution(estimator: Any, matrix: Any, values: Array) -> Floats:
    """A column for each label; `values` has what stood for each in `y`.

    The largest is the class that the estimator's `predict` gives. Rows rank as its probabilities
    rank them, or else as its decision function does.
    """
    predicted = _label_indices(np.ravel(estimator.predict(matrix)), values)
    chances = np.zeros((len(predicted), len(values)))
    if (scores := _class_scores(estimator, matrix)) is None:
        chances[np.arange(len(predicted)), predicted] = 1
        return chances
    chances[:, _label_indices(estimator.classes_, values)] = scores
    overruled = chances.argmax(axis=1) != predicted
    chances[overruled] = _favouring(chances[overruled], predicted[overruled])
    return chances


def _label_indices(answers: Array, values: Array) -> Ints:
    order = np.argsort(values)
    indices: Ints = order[np.searchsorted(values[order], answers)]
    return indices


def _class_scores(estimator: Any, matrix: Any) -> Array | None:
    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(matrix))
    if not hasattr(estimator, "decision_function"):
        return None
    from scipy.special import softmax

    scores = np.asarray(estimator.decision_function(matrix))
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    elif "ovo" in (value for value in estimator.get_params().values() if isinstance(value, str)):
        return None  # The columns are pairs of classes.
    # Without arcsinh, large scores would all give 0 or 1, and so lose their order.
    return np.asarray(softmax(np.arcsinh(scores), axis=1))


def _favouring(chances: Floats, predicted: Ints) -> Floats:
    """Level each predicted class with those above it, and lift it by a hair that keeps the ranking.

    A tuned threshold, for one, predicts a class that is not the most probable.
    """
    is_predicted = np.arange(chances.shape[1]) == predicted[:, None]
    leading = chances >= chances[is_predicted][:, None]
    level = chances.mean(axis=1, where=leading, keepdims=True)
    lifted = (chances + 2 * is_predicted) / 3
    result: Floats = (1 - _MARGIN) * np.where(leading, level, chances) + _MARGIN * lifted
    return result
