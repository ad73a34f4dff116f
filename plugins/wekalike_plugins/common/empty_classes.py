"""Keeping a class that no training row has from being predicted."""

from collections.abc import Callable, Sequence

import numpy as np

from wekalike.plugin import Bools, Dataset, Floats


def empty_classes(data: Dataset) -> tuple[int, ...]:
    """The labels of the class that have no weight in these rows."""
    if not data.header.classes:
        return ()
    weights = np.bincount(data.y, data.weights, len(data.header.classes))
    return tuple(np.flatnonzero(weights == 0).tolist())


def without_empty_winners(
    distribution: Callable[[Dataset, Bools], Floats], data: Dataset, empty: Sequence[int]
) -> Floats:
    """The `distribution` over all classes or, where an empty one would win, over the others.

    An empty class that loses keeps the share that smoothing gives it, as in WEKA.
    """
    allowed = np.ones(data.header.outputs, dtype=bool)
    result = distribution(data, allowed)
    if 0 < len(empty) < len(allowed):
        allowed = ~np.isin(np.arange(len(allowed)), empty)
        wrong = ~allowed[result.argmax(axis=1)]
        if wrong.any():
            result[wrong] = distribution(data.take(wrong), allowed)
    return result
