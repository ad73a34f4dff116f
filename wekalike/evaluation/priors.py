"""What can be said of the class without looking at any other attribute."""

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset
from wekalike.java.arithmetic import divide, total


def class_priors(data: Dataset) -> Floats:
    """Class shares with one extra row of each class, or the mean of a numeric class."""
    data = data.labelled()
    if not data.header.class_attribute.is_nominal:
        return np.array([divide(total(data.targets * data.weights), total(data.weights))])
    classes = len(data.header.classes)
    # The extra rows come first, since the order of a sum decides its last bit.
    weights = np.concatenate([np.ones(classes), data.weights])
    totals = np.bincount(np.concatenate([np.arange(classes), data.y]), weights)
    return totals / total(weights)
