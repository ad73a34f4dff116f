"""For each row with a numeric class, what `-k` and the coverage make of a model's densities."""

import math

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset
from wekalike.evaluation.curves import ratio
from wekalike.evaluation.scored import Scored
from wekalike.java.arithmetic import exp, log, total

_LEAST_WIDTH = 1e-6
_LEFT_OUT = 1e-6  # the share of a kernel density that its far kernels may add unseen


def scheme_log_densities(batch: Scored) -> Floats:
    if batch.densities is None:
        return np.full(len(batch.data), np.nan)
    return batch.densities.log_density(batch.data.targets)


def prior_log_densities(batch: Scored) -> Floats:
    if batch.training is None:
        return np.full(len(batch.data), np.nan)
    return _kernel_log_densities(batch.training.labelled(), batch.data.targets)


def regions(batch: Scored, level: float) -> tuple[Floats, Floats]:
    """Whether a row's intervals hold its class, and their length as a share of the class range."""
    count = len(batch.data)
    if batch.densities is None:
        return np.zeros(count), np.zeros(count)
    rows, lows, highs = batch.densities.intervals(level)
    actual = batch.data.targets[rows]
    covered = np.bincount(rows, (lows <= actual) & (actual <= highs), count) > 0
    span = math.nan if batch.training is None else np.ptp(batch.training.labelled().targets)
    lengths = np.bincount(rows, highs - lows, count).astype(np.float64)
    return covered.astype(np.float64), ratio(lengths, np.full(count, span))


def _kernel_log_densities(training: Dataset, values: Floats) -> Floats:
    """Under Gaussian kernels on the training classes, cut off where WEKA stops adding them."""
    centres, places = np.unique(training.targets, return_inverse=True)
    weights = np.bincount(places, training.weights).astype(np.float64)
    weight = total(weights)
    deviations = centres - total(weights * centres) / weight
    width = max(_LEAST_WIDTH, math.sqrt(total(weights * deviations**2) / weight) * weight**-0.25)

    def log_density(value: float) -> float:
        logs = -0.5 * ((centres - value) / width) ** 2
        heights = exp(logs - logs.max())  # relative to the nearest kernel, so that none underflows
        start = int(np.searchsorted(centres, value))
        found = passed = 0.0
        for side in (np.arange(start, len(centres)), np.arange(start)[::-1]):
            if len(side):
                founds = found + np.cumsum(weights[side] * heights[side])
                passes = passed + np.cumsum(weights[side])
                stops = heights[side] * (weight - passes) < founds * _LEFT_OUT / (1 - _LEFT_OUT)
                last = stops.argmax() if stops.any() else -1
                found, passed = founds[last], passes[last]
        scale = weight * width * math.sqrt(2 * math.pi)
        return float(logs.max() + log(np.array([found / scale]))[0])

    return np.array([math.nan if math.isnan(at) else log_density(at) for at in values.tolist()])
