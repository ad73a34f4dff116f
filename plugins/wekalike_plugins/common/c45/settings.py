"""The settings that the kernels take."""

import functools
import math
from typing import NamedTuple

import numpy as np


class SplitSettings(NamedTuple):
    min_weight: float = 2
    """Two or more branches of a test must weigh this much."""
    binary_splits: bool = False
    """Part one label from the others, instead of giving each a branch."""
    mdl_correction: bool = True
    """Lower the gain of a numeric attribute by the bits that it takes to name one of its cuts."""


class Confidence(NamedTuple):
    level: float
    deviations: float


@functools.lru_cache(maxsize=8)
def confidence_at(level: float) -> Confidence:
    """WEKA holds the level, and subtracts it from 1, in 32 bits."""
    single = np.float32(level)
    return Confidence(float(single), _normal_quantile(float(np.float32(1) - single)))


def _normal_quantile(probability: float) -> float:
    """By bisection, since `statistics` takes longer to import than a small tree to grow."""
    low, high = -10.0, 10.0
    for _ in range(64):
        middle = (low + high) / 2
        if math.erfc(middle / math.sqrt(2)) / 2 > 1 - probability:
            low = middle
        else:
            high = middle
    return low
