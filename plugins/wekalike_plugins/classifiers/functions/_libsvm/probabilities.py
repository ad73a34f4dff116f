"""LIBSVM's probabilities: a sigmoid for each pair of classes, and then their coupling.

The methods are those of Lin, Lin and Weng (2007) and of Wu, Lin and Weng (2004).
"""

import itertools

import numpy as np

from wekalike.plugin import Bools, Floats
from wekalike.plugin.java import exp, log, row_totals, total

_MOST_STEPS = 100
_RIDGE = 1e-12
_FLAT_GRADIENT = 1e-5
_LEAST_STEP = 1e-10
_LEAST_PROBABILITY = 1e-7


def fit_sigmoid(values: Floats, is_first: Bools) -> tuple[float, float]:
    """A and B of 1 / (1 + exp(A * value + B)), by Newton's method with backtracking."""
    firsts, seconds = int(is_first.sum()), int((~is_first).sum())
    targets = np.where(is_first, (firsts + 1) / (firsts + 2), 1 / (seconds + 2))

    def loss(a: float, b: float) -> float:
        z = values * a + b
        return total((targets - (z < 0)) * z + log(1 + exp(-np.abs(z))))

    a, b = 0.0, float(np.log((seconds + 1) / (firsts + 1)))
    current = loss(a, b)
    for _ in range(_MOST_STEPS):
        chances = _sigmoid(values * a + b)
        curvature, residual = chances * (1 - chances), targets - chances
        h11, h22 = _RIDGE + total(values * values * curvature), _RIDGE + total(curvature)
        h21, g1, g2 = total(values * curvature), total(values * residual), total(residual)
        if max(abs(g1), abs(g2)) < _FLAT_GRADIENT:
            break
        determinant = h11 * h22 - h21 * h21
        da, db = (h21 * g2 - h22 * g1) / determinant, (h21 * g1 - h11 * g2) / determinant
        step, descent = 1.0, g1 * da + g2 * db
        while (trial := loss(a + step * da, b + step * db)) >= current + 1e-4 * step * descent:
            step /= 2
            if step < _LEAST_STEP:
                return a, b
        a, b, current = a + step * da, b + step * db, trial
    return a, b


def coupled(values: Floats, sigmoids: Floats, count: int) -> Floats:
    """Class probabilities from each pair's decision value. Each row stops on its own."""
    pairwise = _sigmoid(values * sigmoids[:, 0] + sigmoids[:, 1])
    pairwise = pairwise.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    q = np.zeros((len(values), count, count))
    for r, (i, j) in zip(pairwise.T, itertools.combinations(range(count), 2), strict=True):
        q[:, i, i] += (1 - r) ** 2
        q[:, j, j] += r**2
        q[:, i, j] = q[:, j, i] = -r * (1 - r)
    result, rows = np.full((len(values), count), 1 / count), np.arange(len(values))
    for _ in range(max(_MOST_STEPS, count)):
        p = result[rows]
        qp = row_totals((q * p[:, None, :]).reshape(-1, count)).reshape(p.shape)
        pqp = row_totals(p * qp)
        goes_on = np.abs(qp - pqp[:, None]).max(axis=1) >= 0.005 / count
        rows, q, p, qp, pqp = (each[goes_on] for each in (rows, q, p, qp, pqp))
        if not len(rows):
            break
        for t in range(count):
            change = (pqp - qp[:, t]) / q[:, t, t]
            p[:, t] += change
            pqp = (pqp + change * (change * q[:, t, t] + 2 * qp[:, t])) / (1 + change) ** 2
            qp = (qp + change[:, None] * q[:, t]) / (1 + change[:, None])
            p /= 1 + change[:, None]
        result[rows] = p
    return result.clip(0, 1)


def _sigmoid(z: Floats) -> Floats:
    small = exp(-np.abs(z))
    return np.asarray(np.where(z >= 0, small, 1) / (1 + small))
