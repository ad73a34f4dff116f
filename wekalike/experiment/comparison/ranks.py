"""Ranks over data sets, with Friedman's test and Nemenyi's critical difference (Demšar, 2006)."""

import math
from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Floats

_TIE = 1e-12  # Equal means of the same values in another order may differ in their last bits.


def rank(costs: Sequence[float]) -> list[float]:
    """1 for the lowest; those that tie share the mean of their ranks."""

    def place(own: float) -> float:
        ties = [math.isclose(cost, own, rel_tol=_TIE) for cost in costs]
        ahead = sum(cost < own and not tie for cost, tie in zip(costs, ties, strict=True))
        return ahead + (sum(ties) + 1) / 2

    return [place(cost) for cost in costs]


def friedman_p_value(ranks: Floats) -> float:
    """The chance of mean ranks this far apart if all schemes are alike. Rows are data sets."""
    from scipy.special import chdtrc

    schemes = ranks.shape[1]
    centred = ranks - (schemes + 1) / 2
    if not centred.any():
        return 1.0
    statistic = (schemes - 1) * (centred.sum(axis=0) ** 2).sum() / (centred**2).sum()
    return float(chdtrc(schemes - 1, statistic))


def critical_difference(schemes: int, data_sets: int, alpha: float) -> float:
    """The least difference of two mean ranks that is significant."""
    return _range_quantile(schemes, 1 - alpha) * math.sqrt(schemes * (schemes + 1) / 12 / data_sets)


def alike_groups(ascending_ranks: Sequence[float], difference: float) -> list[range]:
    """The longest stretches of schemes within which no two differ significantly."""
    groups: list[range] = []
    for start, lowest in enumerate(ascending_ranks):
        end = sum(mean_rank - lowest < difference for mean_rank in ascending_ranks)
        if end - start > 1 and (not groups or end > groups[-1].stop):
            groups.append(range(start, end))
    return groups


def _range_quantile(count: int, chance: float) -> float:
    """Of the range of `count` normal values. scipy.stats has it, but takes a second to load."""
    from scipy.special import ndtr

    highest = np.linspace(-10, 10, 401)
    density = count * np.exp(-(highest**2) / 2) / math.sqrt(2 * math.pi)
    low, high = 0.0, 20.0
    for _ in range(40):
        width = (low + high) / 2
        others_within = (ndtr(highest) - ndtr(highest - width)) ** (count - 1)
        is_too_narrow = np.trapezoid(density * others_within, highest) < chance
        low, high = (width, high) if is_too_narrow else (low, width)
    return low
