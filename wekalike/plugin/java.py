"""Java's arithmetic and number text, for schemes that must print WEKA's digits."""

from wekalike.java.arithmetic import (
    EPSILON,
    about_at_least,
    about_equal,
    clearly_greater,
    divide,
    exp,
    log,
    round_half_up,
    row_totals,
    total,
    weka_order,
    wrap_int32,
)
from wekalike.java.numbers import java_text, nonzero_num, num, parse_double
from wekalike.java.text import align_left, align_right, cut, escape, java_length, unescape, utf16

__all__ = [
    "EPSILON",
    "about_at_least",
    "about_equal",
    "align_left",
    "align_right",
    "clearly_greater",
    "cut",
    "divide",
    "escape",
    "exp",
    "java_length",
    "java_text",
    "log",
    "nonzero_num",
    "num",
    "parse_double",
    "round_half_up",
    "row_totals",
    "total",
    "unescape",
    "utf16",
    "weka_order",
    "wrap_int32",
]
