"""The rarer spellings of numbers. The kernels read plain decimals themselves."""

import math

from wekalike.data.spelling import MISSING_NUMBERS
from wekalike.java.numbers import parse_double

_NON_FINITE = {"nan": math.nan, "inf": math.inf, "+inf": math.inf, "-inf": -math.inf}
"""As Python and R write them, in lower case."""

NUMBER_WORDS = {
    **dict.fromkeys(MISSING_NUMBERS, math.nan),
    **dict.fromkeys(("inf", "Inf", "Infinity"), math.inf),
    **dict.fromkeys(("-inf", "-Inf", "-Infinity"), -math.inf),
}
"""The words that are common enough in CSV columns of numbers for the kernel to know them."""


def arff_number(text: str) -> float | None:
    number = parse_double(text)
    return _NON_FINITE.get(text.strip().lower()) if number is None else number


def loses_digits(text: str) -> bool:
    """Whether this is a whole number, such as a long ID, that no float has the digits of."""
    whole = text.lstrip("+-0")
    if not (whole.isascii() and whole.isdigit()):
        return False
    digits = whole.rstrip("0")
    return f"{float(whole):.{len(digits) - 1}e}".partition("e")[0].replace(".", "") != digits
