"""Wilcoxon's signed-rank test over data sets, and Holm's correction (Demšar, 2006)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.experiment.comparison.ranks import is_tie, rank

_MOST_EXACT = 200


class WilcoxonTest(NamedTuple):
    """Two schemes' means over the data sets on which both have one."""

    data_sets: int
    p_value: float
    adjusted_p_value: float
    """By Holm's method, over all the tests that were made with this one."""
    verdict: int
    """By the adjusted value: 1 if the second scheme is significantly better, -1 if worse."""


def wilcoxon_tests(
    pairs: Sequence[tuple[Sequence[float], Sequence[float]]], alpha: float
) -> list[WilcoxonTest]:
    """A family of tests. Each pair has two schemes' scores by data set, and higher is better."""
    known = [
        [both for both in zip(*pair, strict=True) if not any(map(math.isnan, both))]
        for pair in pairs
    ]
    signed_ranks = list(map(_signed_ranks, known))
    p_values = [
        _p_value(ranks) if scores else math.nan
        for scores, ranks in zip(known, signed_ranks, strict=True)
    ]
    return [
        WilcoxonTest(len(scores), p_value, adjusted, int(np.sign(sum(ranks))) * (adjusted <= alpha))
        for scores, ranks, p_value, adjusted in zip(
            known, signed_ranks, p_values, holm(p_values), strict=True
        )
    ]


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment. A NaN is no test, and stays NaN."""
    ascending = sorted((p, at) for at, p in enumerate(p_values) if not math.isnan(p))
    adjusted, highest = [math.nan] * len(p_values), 0.0
    for done, (p_value, at) in enumerate(ascending):
        adjusted[at] = highest = max(highest, min(1.0, (len(ascending) - done) * p_value))
    return adjusted


def _signed_ranks(scores: Sequence[tuple[float, float]]) -> list[float]:
    """Data sets on which the schemes tie are left out, as Wilcoxon did."""
    gains = [second - first for first, second in scores if not is_tie(first, second)]
    return list(map(math.copysign, rank(list(map(abs, gains))), gains))


def _p_value(signed_ranks: Sequence[float]) -> float:
    """Two-sided: the chance of a sum this far from 0 if each sign were drawn by a fair coin."""
    if len(signed_ranks) > _MOST_EXACT:
        variance = sum(each * each for each in signed_ranks)
        return math.erfc(abs(sum(signed_ranks)) / math.sqrt(2 * variance))
    doubled = [round(2 * each) for each in signed_ranks]  # Tied ranks are halves.
    smaller_sum = (sum(map(abs, doubled)) - abs(sum(doubled))) // 2
    chances = np.zeros(smaller_sum + 1)
    chances[0] = 1
    for step in map(abs, doubled):
        chances[step:] += chances[:-step]
        chances /= 2
    return min(1.0, 2 * math.fsum(chances))
