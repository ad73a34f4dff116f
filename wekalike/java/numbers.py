"""Numbers as Java 17 and WEKA print and read them."""

import math
import re
import sys

import numpy as np

_REAL = re.compile(
    r"(?P<special>[+-]?(?:NaN|Infinity))"
    r"|(?P<decimal>[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)[dDfF]?"
    r"|(?P<hexadecimal>[+-]?0[xX](?:[\da-fA-F]+\.?[\da-fA-F]*|\.[\da-fA-F]+)[pP][+-]?\d+)[dDfF]?",
    re.ASCII,
)


def parse_double(text: str) -> float | None:
    """Java's Double.parseDouble, or None if the text is no number."""
    match = _REAL.fullmatch(text.strip())
    if match is None:
        return None
    if not match["hexadecimal"]:
        return float(match["special"] or match["decimal"])
    try:
        return float.fromhex(match["hexadecimal"])
    except OverflowError:
        return -math.inf if text.strip().startswith("-") else math.inf


def java_text(value: float) -> str:
    """Java's default text of a double: `100.0`, `0.001`, `1.0E7`, `4.9E-4`."""
    value = float(value)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(value)
    if not math.isfinite(value):
        return _special_text(value)
    digits, exponent = _java_digits(abs(value))
    return f"{_sign(value)}{digits[0]}.{digits[1:] or '0'}E{exponent}"


def shortest_float32(value: float) -> float:
    """The double whose `java_text` is that of `value` as a Java float: 0.1, not 0.10000000149."""
    with np.errstate(over="ignore"):
        return float(str(np.float32(value)))


def num(value: float, decimals: int, *, width: int | None = None) -> str:
    """WEKA's usual format: at most `decimals` places, no exponent, no trailing zeros.

    With `width`, the decimal points line up in that many columns; what does not fit is not padded.
    """
    decimals = max(decimals, 0)
    text = _rounded_text(float(value), decimals)
    if width is None or decimals >= width:
        return text
    if decimals == 0:
        return text.rjust(width)
    whole, point, fraction = text.partition(".")
    whole_width = width - decimals - 1
    if len(whole) > whole_width:
        return text
    return whole.rjust(whole_width) + (point + fraction).ljust(decimals + 1)


def nonzero_num(
    value: float, decimals: int, *, width: int | None = None, negligible: float = 0.0
) -> str:
    """`num`, but a value that would print as 0 gets three significant digits.

    Below 1e-15 it also gets an exponent. A value no larger than `negligible` is taken for rounding
    noise, and still prints as 0.
    """
    size, decimals = abs(float(value)), max(decimals, 0)
    if negligible < size <= 10.0**-decimals and _rounded_text(size, decimals) == "0":
        text = num(value, 2 - math.floor(math.log10(size)))
        return (java_text(float(text)) if size < 1e-15 else text).rjust(width or 0)
    return num(value, decimals, width=width)


def fixed(value: float, decimals: int) -> str:
    """Java's `%.Nf`, which rounds the printed digits half up and not the binary value."""
    value = float(value)
    if not math.isfinite(value):
        return _special_text(value)
    digits, exponent = _java_digits(abs(value))
    shift = decimals + exponent + 1 - len(digits)
    units = _nearest(int(digits) * 10 ** max(shift, 0), 10 ** max(-shift, 0))
    return _sign(value) + _with_point(units, decimals)


def _rounded_text(value: float, decimals: int) -> str:
    if not math.isfinite(value):
        return _special_text(value)
    magnitude = abs(value)
    digits, exponent = _java_digits(magnitude)
    places = len(digits) - exponent - 1
    if places <= 0:
        return _sign(value) + digits + "0" * -places
    if places <= decimals:
        return _sign(value) + _with_point(int(digits), places)
    if digits == "5" and places == decimals + 1:
        units = 1  # Java rounds a lone 5 up, even if the double lies just below it.
    else:
        numerator, denominator = magnitude.as_integer_ratio()
        units = _nearest(numerator * 10**decimals, denominator)
    text = _with_point(units, decimals)
    return _sign(value) + (text.rstrip("0").rstrip(".") if decimals else text)


def _java_digits(magnitude: float) -> tuple[str, int]:
    """The significant digits that Java 17 prints, and the power of ten of the first."""
    if magnitude == 0:
        return "0", 0
    mantissa, exponent = math.frexp(magnitude)
    if magnitude.is_integer() and magnitude < 2.0**63:
        dropped = len(str(2 ** (exponent - 55))) - 1 if exponent > 55 else 0
        return _significant(_nearest(int(magnitude), 10**dropped), dropped)
    if mantissa == 0.5 or not sys.float_info.min <= magnitude < 2.0**63:
        return _digits_within_gap(magnitude, is_power_of_two=mantissa == 0.5)
    significand, _, power = repr(magnitude).partition("e")
    whole, _, fraction = significand.partition(".")
    return _significant(int(whole + fraction), int(power or 0) - len(fraction))


def _digits_within_gap(magnitude: float, *, is_power_of_two: bool) -> tuple[str, int]:
    """Java 17 is not always shortest: it wants digits strictly inside a narrower interval."""
    numerator, denominator = magnitude.as_integer_ratio()
    gap_numerator, gap_denominator = math.ulp(magnitude).as_integer_ratio()
    # Everything below is in units of 1/scale, so that it stays exact.
    scale = 4 * denominator * gap_denominator * 10**345
    exact = numerator * scale // denominator
    gap = gap_numerator * scale // (gap_denominator * (4 if is_power_of_two else 2))
    power = math.floor(math.log10(magnitude))
    power -= not 1e-3 <= magnitude < 1e7  # The E form has at least two digits.
    while True:
        unit = scale * 10**power if power >= 0 else scale // 10**-power
        units, below = divmod(exact, unit)
        above = unit - below
        if min(below, above) < gap:
            round_up = above < below or (above == below and units % 2 == 1)
            return _significant(units + round_up, power)
        power -= 1


def _significant(units: int, power: int) -> tuple[str, int]:
    digits = str(units)
    return digits.rstrip("0"), power + len(digits) - 1


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _with_point(units: int, decimals: int) -> str:
    digits = str(units).rjust(decimals + 1, "0")
    return f"{digits[:-decimals]}.{digits[-decimals:]}" if decimals else digits


def _sign(value: float) -> str:
    return "-" if math.copysign(1, value) < 0 else ""


def _special_text(value: float) -> str:
    return "NaN" if math.isnan(value) else _sign(value) + "Infinity"
