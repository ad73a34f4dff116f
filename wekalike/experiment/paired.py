"""The paired t-test, plain or with Nadeau and Bengio's correction for overlapping training sets."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wekalike.java.arithmetic import divide
from wekalike.java.numbers import num

IN_UNITS_OF_THE_CLASS = ("Mean_absolute_error", "Root_mean_squared_error")
_NOISE = 1e-12


class MeanAndDeviation(NamedTuple):
    """A mean and a sample standard deviation, each NaN if there are too few values."""

    mean: float
    deviation: float


class PairedTest(NamedTuple):
    pairs: int
    base: MeanAndDeviation
    other: MeanAndDeviation
    gain: float
    """The mean of other minus base."""
    p_value: float

    def verdict(self, level: float) -> int:
        """1 if the other's values are significantly higher, -1 if lower, else 0."""
        return (self.gain > 0) - (self.gain < 0) if self.p_value <= level else 0


def mean_and_deviation(values: Iterable[float]) -> MeanAndDeviation:
    """By running means, as in WEKA: the last bit decides how a mean such as 0.905 is printed."""
    count, mean, squares = 0, 0.0, 0.0
    for count, value in enumerate(values, 1):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    deviation = math.sqrt(squares / (count - 1)) if count > 1 and squares >= 0 else math.nan
    return MeanAndDeviation(mean if count else math.nan, deviation)


def paired_test(base: Sequence[float], other: Sequence[float], overlap: float = 0) -> PairedTest:
    """Pair by position, leaving out pairs with a NaN.

    For the corrected test, `overlap` is the size of the test sets over that of the training sets.
    """
    pairs = [pair for pair in zip(base, other, strict=True) if not any(map(math.isnan, pair))]
    gains = [second - first for first, second in pairs]
    gain = mean_and_deviation(gains)
    if gain.deviation > 0:
        from scipy.special import stdtr

        error = math.sqrt((1 / len(pairs) + overlap) * gain.deviation * gain.deviation)
        p_value = 2 * float(stdtr(len(pairs) - 1, -abs(divide(gain.mean, error))))
    else:
        p_value = 0.0 if any(gains) else 1.0
    firsts, seconds = (
        mean_and_deviation(pair[0] for pair in pairs),
        mean_and_deviation(pair[1] for pair in pairs),
    )
    return PairedTest(len(pairs), firsts, seconds, gain.mean, p_value)


def decimal_text(value: float, decimals: int) -> str:
    """A mean or deviation in a table: rounded as by WEKA, with all its zeros; NaN is empty."""
    if not math.isfinite(value):
        return "" if math.isnan(value) else num(value, decimals)
    whole, _, fraction = num(value, decimals).partition(".")
    return f"{whole}.{fraction.ljust(decimals, '0')}" if decimals else whole


def decimals_to_show(value: float, decimals: int, noise: float) -> int:
    """`decimals`, or enough for three digits of a value above `noise` that would print as 0."""
    if noise < abs(value) < 0.5 * 10.0**-decimals:
        return 2 - math.floor(math.log10(abs(value)))
    return decimals


def noise_level(column: str, means: Iterable[float]) -> float:
    """Up to where a figure beside these means is rounding error. Only errors have any scale."""
    least_scale = 0.0 if column in IN_UNITS_OF_THE_CLASS else 1.0
    return _NOISE * max([least_scale, *(abs(mean) for mean in means if math.isfinite(mean))])
