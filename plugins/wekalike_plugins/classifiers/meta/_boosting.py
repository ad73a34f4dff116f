"""What AdaBoostM1 and LogitBoost have in common."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Floats, Option
from wekalike.plugin.java import exp, row_totals, total, weka_order

WeightPercent = Annotated[
    int,
    Option("-P", "Train on the heaviest rows that make up this percent of the weight.", min=0),
]
Resample = Annotated[bool, Option("-Q", "Draw samples by weight instead of passing weights on.")]
Rounds = Annotated[int, Option("-I", "Most rounds.", min=0)]
Resume = Annotated[
    bool, Option("-resume", "Accepted for WEKA's scripts; any saved model can be continued.")
]


def heaviest_rows(data: Dataset, percent: int) -> Dataset:
    """Rows by falling weight until `percent` of it is passed, and any that tie with the last."""
    if percent >= 100:
        return data
    order = weka_order(data.weights)[::-1]
    weights = data.weights[order]
    passed = np.cumsum(weights[:-1]) > total(data.weights) * (percent / 100)
    ends = np.flatnonzero(passed & (weights[:-1] != weights[1:]))
    return data.take(order[: ends[0] + 1] if ends.size else order)


def softmax(scores: Floats) -> Floats:
    odds = exp(scores - scores.max(axis=1, keepdims=True))
    return odds / row_totals(odds)[:, None]
