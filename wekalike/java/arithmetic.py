"""WEKA's arithmetic: sums in order, tolerant comparisons, and division that never raises."""

import math

from wekalike.java._arithmetic import exp, first_largest, log, row_totals, total, weka_order

__all__ = [
    "EPSILON",
    "about_at_least",
    "about_equal",
    "clearly_greater",
    "divide",
    "exp",
    "first_largest",
    "log",
    "round_half_up",
    "row_totals",
    "total",
    "weka_order",
    "wrap_int32",
]

EPSILON = 1e-6
"""The tolerance of WEKA's comparisons."""


def about_equal(left: float, right: float) -> bool:
    """Whether the two are equal, to within `EPSILON`."""
    return left == right or abs(left - right) < EPSILON


def clearly_greater(left: float, right: float) -> bool:
    """Whether `left` exceeds `right` by more than `EPSILON`."""
    return left - right > EPSILON


def about_at_least(left: float, right: float) -> bool:
    """Whether `left` is at least `right`, to within `EPSILON`."""
    return right - left < EPSILON or left >= right


def divide(numerator: float, denominator: float) -> float:
    """IEEE division: by zero it gives an infinity or NaN."""
    if denominator != 0:
        return numerator / denominator
    return float(numerator) * math.copysign(math.inf, denominator)


def round_half_up(value: float) -> int:
    """Java's Math.round: -2.5 gives -2."""
    return math.floor(value + 0.5)


def wrap_int32(value: int) -> int:
    """The value that Java's `int` would hold after an overflow."""
    return (value + 2**31) % 2**32 - 2**31
