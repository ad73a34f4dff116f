"""How C4.5's thresholds and leaves read."""

import functools
import math

import numpy as np

from wekalike.plugin import Floats
from wekalike.plugin.java import clearly_greater, java_text, round_half_up

THRESHOLD_DECIMALS = 6


def threshold_decimals(*, in_full: bool) -> int | None:
    """WEKA prints all digits if, and only if, labels are split two ways."""
    return None if in_full else THRESHOLD_DECIMALS


def leaf_text(label: str, weight: float, errors: float) -> str:
    if clearly_greater(errors, 0):
        return f"{label} ({_rounded(weight)}/{_rounded(errors)})"
    return f"{label} ({_rounded(weight)})"


def could_round_either_way(weights: Floats, errors: Floats) -> bool:
    """Whether the last bits of one of these could change its text."""
    hundredths = np.concatenate([weights, errors]) * 100
    return bool((abs(hundredths % 1 - 0.5) < 1e-7).any())


@functools.lru_cache(maxsize=256)
def _rounded(weight: float) -> str:
    hundredths = float(weight) * 100
    return java_text(round_half_up(hundredths) / 100 if math.isfinite(hundredths) else weight)
