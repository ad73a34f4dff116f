"""The methods of java.lang.Math that take and give real numbers, on arrays."""

from collections.abc import Callable

import numpy as np

from wekalike.plugin import Array
from wekalike.plugin.java import exp, log

MATH_CLASSES = ("java.lang.Math", "java.lang.StrictMath")


def power(base: Array, exponent: Array) -> Array:
    # Unlike `np.power`, this gives the same bits on every processor.
    undefined = (np.abs(base) == 1) & ~np.isfinite(exponent)
    return np.where(undefined, np.nan, np.float_power(base, exponent))


OF_ONE: dict[str, Callable[..., Array]] = {
    "abs": np.abs,
    "acos": np.arccos,
    "asin": np.arcsin,
    "atan": np.arctan,
    "cbrt": np.cbrt,
    "ceil": np.ceil,
    "cos": np.cos,
    "cosh": np.cosh,
    "exp": exp,
    "expm1": np.expm1,
    "floor": np.floor,
    "log": log,
    "log10": np.log10,
    "log1p": np.log1p,
    "nextDown": lambda values: np.nextafter(values, -np.inf),
    "nextUp": lambda values: np.nextafter(values, np.inf),
    "rint": np.rint,
    "signum": lambda values: np.copysign(np.sign(values), values),
    "sin": np.sin,
    "sinh": np.sinh,
    "sqrt": np.sqrt,
    "tan": np.tan,
    "tanh": np.tanh,
    "toDegrees": np.degrees,
    "toRadians": np.radians,
    "ulp": lambda values: np.spacing(np.abs(values)),
}
OF_TWO: dict[str, Callable[..., Array]] = {
    "atan2": np.arctan2,
    "copySign": np.copysign,
    "hypot": np.hypot,
    "max": np.maximum,
    "min": np.minimum,
    "nextAfter": np.nextafter,
    "pow": power,
}
