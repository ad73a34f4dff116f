"""How each type of option value is read from a word, checked in Python, and printed."""

import numbers
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wekalike.errors import OptionError, did_you_mean
from wekalike.java.numbers import java_text, parse_double, shortest_float32
from wekalike.options.ranges import tidy_positions, tidy_range


@dataclass(frozen=True)
class Codec:
    """How one type of option value is parsed, converted from Python and printed.

    Parsing and converting raise `OptionError` with a clause that says what is wrong.
    """

    placeholder: str
    """What help calls the value."""
    parse: Callable[[str], Any]
    """From a command-line word."""
    convert: Callable[[Any], Any]
    """From a Python keyword, or from the result of `parse`."""
    text: Callable[[Any], str] = str


@dataclass(frozen=True)
class OutputCodec(Codec):
    """The name of a file that is written."""

    replaces: str = ""


def output_codec(*, replaces: str = "") -> Codec:
    """The codec of a file to write. It may replace only the input whose flag is `replaces`."""
    return OutputCodec("FILE", str, _to_text, replaces=replaces)


def text_codec(placeholder: str, tidy: Callable[[str], str]) -> Codec:
    """The codec of a value that is kept as text. `tidy` checks it and returns its usual form."""
    return Codec(placeholder, tidy, lambda value: tidy(_to_text(value)))


def choice_codec(choices: tuple[Any, ...]) -> Codec:
    """The codec of an option that takes one of a few numbers, or words in any letter case."""
    by_text = {str(choice).lower(): choice for choice in choices}

    def choose(value: Any) -> Any:
        if str(value).lower() not in by_text:
            hint = did_you_mean(str(value), map(str, choices))
            raise OptionError(f"{value!r} is not one of {', '.join(map(str, choices))}.{hint}")
        return by_text[str(value).lower()]

    return Codec("|".join(map(str, choices)), choose, choose)


def _parse_integer(word: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,30}", word, re.ASCII):
        raise OptionError(f"{word!r} is not a whole number")
    return int(word)


def _to_integer(value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise OptionError(f"{value!r} is not a whole number")
    if not -(2**31) <= int(value) < 2**31:
        raise OptionError(f"{value} does not fit in 32 bits")
    return int(value)


def _parse_real(word: str) -> float:
    value = parse_double(word)
    if value is None:
        raise OptionError(f"{word!r} is not a number")
    return value


def _to_real(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or np.isnan(float(value)):
        raise OptionError(f"{value!r} is not a number")
    return float(value)


def _to_switch(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise OptionError(f"{value!r} is not True or False")
    return bool(value)


def _to_text(value: Any) -> str:
    if not isinstance(value, str | os.PathLike | numbers.Integral):
        raise OptionError(f"{value!r} is not text")
    return str(value)


SWITCH = Codec("", bool, _to_switch)
INTEGER = Codec("N", _parse_integer, _to_integer)
"""A whole number within Java's `int`."""
REAL = Codec("X", _parse_real, _to_real, java_text)
"""A number, printed as Java prints a double."""
FLOAT32 = Codec("X", _parse_real, lambda value: shortest_float32(_to_real(value)), java_text)
"""A number that WEKA holds as a Java float."""
TEXT = text_codec("TEXT", str)
FILE = text_codec("FILE", str)
OUTPUT_FILE = output_codec()
"""A file that the scheme writes, which may not be another file of the run."""
RANGE = text_codec("RANGE", tidy_range)
ROW_RANGE = text_codec("RANGE", tidy_positions)
"""A range of rows, such as `1,3-5,last`."""
