"""A search along a direction for a step that meets both Wolfe conditions.

Dennis and Schnabel (1983), Numerical Methods for Unconstrained Optimization and Nonlinear
Equations, with WEKA's rules for stopping.
"""

import math
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Floats
from wekalike.plugin.java import divide, total
from wekalike_plugins.classifiers.functions._logistic._curvature import NEGLIGIBLE
from wekalike_plugins.classifiers.functions._logistic._objective import Objective

_ENOUGH_DECREASE = 1e-4
_ENOUGH_FLATTENING = 0.9
_SMALLEST_MOVE = 1e-6


class Position(NamedTuple):
    point: Floats
    value: float
    gradient: Floats


class _Trial(NamedTuple):
    length: float
    value: float
    position: Position | None  # None unless the value is low enough


def dot(left: Floats, right: Floats) -> float:
    return total(left * right)


def norm(vector: Floats) -> float:
    return math.sqrt(dot(vector, vector))


def relative_size(change: Floats, point: Floats) -> float:
    return float((np.abs(change) / np.maximum(np.abs(point), 1)).max())


class LineSearch:
    """One search. The direction is shortened first if it is longer than `longest_step`."""

    def __init__(
        self, objective: Objective, start: Position, direction: Floats, longest_step: float
    ) -> None:
        size = norm(direction)
        self.direction = direction * (longest_step / size) if size > longest_step else direction
        self.start_slope = dot(start.gradient, self.direction)
        self._objective = objective
        self._start = start
        self._longest = 1.0 if size > longest_step else divide(longest_step, size)
        self._reach = relative_size(self.direction, start.point)
        self._shortest = divide(_SMALLEST_MOVE, self._reach)
        self._slope = self.start_slope  # at the latest low trial

    def run(self) -> Position:
        if not (abs(self.start_slope) > NEGLIGIBLE and self._reach > NEGLIGIBLE):
            return self._start
        whole = self._try(1.0)
        if whole.position is None:
            return self._shrink(whole)
        if self._is_flat():
            return whole.position
        if self._longest == 1:
            return whole.position._replace(value=self._start.value)  # WEKA keeps the old value.
        return self._stretch(whole)

    def _try(self, length: float) -> _Trial:
        point = self._start.point + length * self.direction
        value = self._objective.value(point)
        if not value <= self._start.value + _ENOUGH_DECREASE * length * self.start_slope:
            return _Trial(length, value, None)
        gradient = self._objective.gradient()
        self._slope = dot(gradient, self.direction)
        return _Trial(length, value, Position(point, value, gradient))

    def _is_flat(self) -> bool:
        return self._slope >= _ENOUGH_FLATTENING * self.start_slope

    def _stretch(self, trial: _Trial) -> Position:
        previous = trial
        while trial.position and trial.length < self._longest:
            previous, trial = trial, self._try(min(2 * trial.length, self._longest))
            if trial.position and self._is_flat():
                return trial.position
        return self._narrow(previous, trial)

    def _shrink(self, whole: _Trial) -> Position:
        previous, trial = whole, whole
        while trial.position is None:
            if trial.length < self._shortest:
                if trial is whole or not whole.value < self._start.value:
                    return self._start
                point = self._start.point + self.direction
                return Position(point, self._objective.value(point), self._objective.gradient())
            if trial is whole:
                proposal = self._parabola_minimum(trial)
            else:
                proposal = min(trial.length / 2, self._cubic_minimum(trial, previous))
            previous, trial = trial, self._try(max(0.1 * trial.length, proposal))
        return trial.position if self._is_flat() else self._narrow(trial, previous)

    def _parabola_minimum(self, whole: _Trial) -> float:
        return divide(-0.5 * self.start_slope, whole.value - self._start.value - self.start_slope)

    def _cubic_minimum(self, latest: _Trial, previous: _Trial) -> float:
        near, far, slope = latest.length, previous.length, self.start_slope
        near_excess = latest.value - self._start.value - near * slope
        far_excess = previous.value - self._start.value - far * slope
        cubic = divide(divide(near_excess, near * near) - divide(far_excess, far * far), near - far)
        square = divide(
            divide(-far * near_excess, near * near) + divide(near * far_excess, far * far),
            near - far,
        )
        if cubic == 0:
            return divide(-slope, 2 * square)
        discriminant = max(0.0, square * square - 3 * cubic * slope)
        return (-square + math.sqrt(discriminant)) / (3 * cubic)

    def _narrow(self, lower: _Trial, upper: _Trial) -> Position:
        width = upper.length - lower.length
        while width >= self._shortest:
            bend = upper.value - lower.value - self._slope * width
            advance = max(0.2 * width, divide(-0.5 * self._slope * width * width, bend))
            if lower.length + advance >= upper.length:
                if upper.position is None:
                    break  # The same trial would only fail again.
                advance = width
            trial = self._try(min(lower.length + advance, upper.length))
            if trial.position is None:
                upper, width = trial, advance
            elif self._is_flat():
                return trial.position
            else:
                lower, width = trial, width - advance
        assert lower.position is not None
        return lower.position
