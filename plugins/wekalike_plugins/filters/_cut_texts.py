"""Printing cut points so that a bin's label says which rows it holds."""

import math
from collections.abc import Mapping

import numpy as np

from wekalike.plugin import Dataset, Floats
from wekalike.plugin.java import num
from wekalike_plugins.common.statistics import distinct_values

DEFAULT_PRECISION = 6
_NOISE_ULPS = 8  # How far rounding may have moved a cut from the decimal that it stands for.


def cut_texts(data: Dataset, cuts: Mapping[int, Floats], precision: int) -> dict[int, list[str]]:
    """Each column's rising cuts as text. The default precision grows where it would mislead."""
    texts = {column: _texts(own, precision) for column, own in cuts.items()}
    if precision != DEFAULT_PRECISION:
        return texts
    rounded = [column for column, own in cuts.items() if _is_rounded(own, texts[column])]
    for column, (values, _) in zip(rounded, distinct_values(data, rounded), strict=True):
        own, finite = cuts[column], values[np.isfinite(values)]
        span = min(float(finite[-1]) - float(finite[0]), 0.5)
        # A column of small numbers gets the digits that it would have in larger units.
        decimals = precision - math.floor(math.log10(span))
        while _misleads(own, texts[column], finite):
            texts[column] = _texts(own, decimals)
            decimals += 1
    return texts


def _texts(cuts: Floats, decimals: int) -> list[str]:
    return [num(cut, decimals) for cut in cuts.tolist()]


def _is_rounded(cuts: Floats, texts: list[str]) -> bool:
    by_cut = {
        cut: text for cut, text in zip(cuts.tolist(), texts, strict=True) if math.isfinite(cut)
    }
    noise = _NOISE_ULPS * math.ulp(max(map(abs, by_cut), default=0))
    moved = any(abs(float(text) - cut) > noise for cut, text in by_cut.items())
    return moved or len(set(by_cut.values())) < len(by_cut)


def _misleads(cuts: Floats, texts: list[str], values: Floats) -> bool:
    """Whether cuts merge, one turns into 0, or one parts the rising values in another place."""
    exact, printed = cuts.tolist(), list(map(float, texts))
    if len(set(printed)) < len(set(exact)):
        return True
    noise = _NOISE_ULPS * math.ulp(max(-values[0], values[-1]))
    crosses = values.searchsorted(printed, "right") != values.searchsorted(cuts, "right")
    return any(
        (crossed or shown == 0) and abs(shown - cut) > noise
        for cut, shown, crossed in zip(exact, printed, crosses.tolist(), strict=True)
    )
