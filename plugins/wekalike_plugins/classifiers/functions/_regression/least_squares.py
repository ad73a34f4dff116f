"""The fit that LinearRegression chooses."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import DataError, Dataset, Floats, Ints, require_memory
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.functions._regression._problem import Problem, ProblemByQr
from wekalike_plugins.common.features import NOISE_SHARE


class Fit(NamedTuple):
    columns: Ints
    slopes: Floats
    intercept: float
    squared_error: float
    noise: Floats | None  # for each slope and then the intercept: up to this size it stands for 0


def chosen_fit(
    data: Dataset, ridge: float, *, by_qr: bool, keeps_collinear: bool, prunes: bool, greedy: bool
) -> Fit:
    """The rows must be all numbers, with none missing."""
    rows, width = len(data), len(data.columns)
    require_memory(8 * width * (3 * rows + 2 * width), f"Regression on {width:,} attributes")
    cells = np.ascontiguousarray(np.column_stack([data.x, data.targets]))
    problem = (ProblemByQr if by_qr else Problem)(cells, data.weights, ridge)
    means, deviations = problem.moments()
    if not np.isfinite(deviations).all():
        raise DataError("LinearRegression cannot square numbers this large. Scale them down.")
    columns, slopes, intercept, error = problem.chosen_fit(keeps_collinear, prunes, greedy)
    noise = coefficient_noise(slopes, means[columns], deviations[columns], deviations[-1])
    return Fit(columns, slopes, intercept, error, noise)


def coefficient_noise(slopes: Floats, means: Floats, deviations: Floats, spread: float) -> Floats:
    """`Fit.noise`, from the moments of the slopes' attributes and the deviation of the class."""
    sizes: Floats = np.append(spread / deviations, spread + total(np.abs(slopes * means)))
    return NOISE_SHARE * sizes
