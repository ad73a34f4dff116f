"""Minimisation by BFGS.

WEKA stops short of the optimum, so its coefficients come only from taking the same path.
"""

import math

import numpy as np

from wekalike.plugin import DataError, Floats
from wekalike.plugin.java import divide
from wekalike_plugins.classifiers.functions._logistic._curvature import NEGLIGIBLE, Curvature
from wekalike_plugins.classifiers.functions._logistic._objective import Objective
from wekalike_plugins.classifiers.functions._logistic.line_search import (
    LineSearch,
    Position,
    dot,
    norm,
    relative_size,
)

_ITERATIONS_PER_RUN = 200
_STEP_CAP_FACTOR = 100


def minimise(objective: Objective, point: Floats, iterations: int | None) -> Floats:
    """With no limit on the iterations, forget the curvature now and then until a run converges."""
    with np.errstate(over="ignore", invalid="ignore"):
        if iterations is not None:
            return _run(objective, point, iterations)[0]
        converged = False
        while not converged:
            point, converged = _run(objective, point, _ITERATIONS_PER_RUN)
        return point


def _run(objective: Objective, point: Floats, iterations: int) -> tuple[Floats, bool]:
    position = Position(point, objective.value(point), objective.gradient())
    longest_step = _STEP_CAP_FACTOR * max(norm(position.gradient), len(point))
    if not math.isfinite(longest_step + position.value):
        raise DataError("Logistic cannot work with numbers this large. Scale the attributes down.")
    curvature = Curvature(len(point))
    for _ in range(iterations):
        old = position
        search = LineSearch(objective, old, curvature.solve(-old.gradient), longest_step)
        position = search.run()
        step, change = position.point - old.point, position.gradient - old.gradient
        bend = dot(step, change)
        steepest = (np.abs(position.gradient) * np.maximum(np.abs(search.direction), 1)).max()
        if (
            relative_size(step, position.point) < NEGLIGIBLE
            or steepest / max(abs(position.value), 1) < NEGLIGIBLE
            or abs(bend) < NEGLIGIBLE
        ):
            return position.point, True
        if bend >= NEGLIGIBLE * max(norm(step) * norm(change), 1):
            curvature.add(1 / bend, change)
            curvature.add(divide(1, search.start_slope), old.gradient)
    return position.point, False
