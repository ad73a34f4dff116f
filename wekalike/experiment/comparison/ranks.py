"""Ranks over data sets, with Friedman's test and Nemenyi's critical difference (Demšar, 2006)."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Floats

_TIE = 1e-12  # Equal means of the same values in another order may differ in their last bits.
_FEW_SETS, _FEW_SETS_BY_SCHEMES = 10, {2: 200, 3: 30}
_MOST_SUMS, _DRAWS = 200_000, 50_000


def is_tie(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=_TIE)


def rank(costs: Sequence[float]) -> list[float]:
    """1 for the lowest; those that tie share the mean of their ranks."""

    def place(own: float) -> float:
        ties = [is_tie(cost, own) for cost in costs]
        ahead = sum(cost < own and not tie for cost, tie in zip(costs, ties, strict=True))
        return ahead + (sum(ties) + 1) / 2

    return [place(cost) for cost in costs]


def friedman_p_value(ranks: Floats) -> float:
    """The chance of mean ranks this far apart if all schemes are alike. Rows are data sets.

    A small table is set against the other orders of its rows, since χ² promises too much there.
    """
    from scipy.special import chdtrc

    sets, schemes = ranks.shape
    centred = ranks - (schemes + 1) / 2
    if not centred.any():
        return 1.0
    # Ranks are halves, so these sums are exact.
    observed = (centred.sum(axis=0) ** 2).sum()
    if sets > _FEW_SETS_BY_SCHEMES.get(schemes, _FEW_SETS):
        return float(chdtrc(schemes - 1, (schemes - 1) * observed / (centred**2).sum()))
    sums, chances = _all_rank_sums(centred) or _drawn_rank_sums(centred)
    return min(1.0, math.fsum(chances[(sums**2).sum(axis=1) >= observed]))


def _all_rank_sums(ranks: Floats) -> tuple[Floats, Floats] | None:
    """Every set of sums that reordering the rows gives, with its chance; None if too many."""
    schemes = ranks.shape[1]
    sums, chances = ranks[:1], np.ones(1)
    for row in ranks[1:]:
        if len(sums) * math.factorial(schemes) > _MOST_SUMS:
            return None
        orders = np.array(list(itertools.permutations(row)))
        grown = np.sort((sums[:, None] + orders).reshape(-1, schemes), axis=1)
        order = np.lexsort(grown.T)
        grown, shares = grown[order], np.repeat(chances / len(orders), len(orders))[order]
        firsts = np.flatnonzero(np.r_[True, np.diff(grown, axis=0).any(axis=1)])
        sums, chances = grown[firsts], np.add.reduceat(shares, firsts)
    return sums, chances


def _drawn_rank_sums(ranks: Floats) -> tuple[Floats, Floats]:
    """The sums of random orders. The observed order counts as one, so that p is never 0."""
    random = np.random.default_rng(1)
    sums = np.zeros((_DRAWS, ranks.shape[1]))
    for row in ranks:
        sums += random.permuted(np.broadcast_to(row, sums.shape), axis=1)
    sums[0] = ranks.sum(axis=0)
    return sums, np.full(_DRAWS, 1 / _DRAWS)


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
