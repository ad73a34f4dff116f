"""An option to tune, written `PATH=VALUES`, and the settings that several of them give."""

import csv
import itertools
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from wekalike.plugin import OptionError, Random, Scheme
from wekalike.plugin.java import parse_double
from wekalike_plugins.classifiers.meta._tuning.option_paths import option_at

_USUAL_STEPS = 5
_DRAWS_PER_SETTING = 100  # A range of whole numbers may hold fewer settings than are asked for.
_RANGE = re.compile(r"([^:,]+?)\.\.([^:,]+)(?::(\d{1,9}))?(:log)?")
_FORMS = "Write NAME=A,B,C or NAME=LOW..HIGH[:STEPS][:log], such as C=0.1..100:4:log"


class Span(NamedTuple):
    low: float
    high: float
    steps: int | None
    is_logarithmic: bool

    def at(self, share: float, *, whole: bool) -> str:
        """The value that lies this far from `low` to `high`."""
        if self.is_logarithmic:
            value = self.low ** (1 - share) * self.high**share
        else:
            value = self.low * (1 - share) + self.high * share
        if whole:
            return str(round(value))
        return repr(min(max(float(f"{value:.6g}"), self.low), self.high)).removesuffix(".0")


class Parameter(NamedTuple):
    path: str
    values: tuple[str, ...] | Span

    @classmethod
    def parse(cls, text: str) -> "Parameter":
        path, _, values = (part.strip() for part in " ".join(text.splitlines()).partition("="))
        path = path.removeprefix("-")
        if match := _RANGE.fullmatch(values):
            return cls(path, _span(match))
        words = tuple(word.strip() for word in next(csv.reader([values], skipinitialspace=True)))
        if not (path and words and all(words)) or re.search(r"\d\.\.", values):
            raise OptionError(f"{text!r} cannot be read. {_FORMS}")
        return cls(path, tuple(dict.fromkeys(words)))

    @property
    def size(self) -> int:
        """The values in a grid."""
        if isinstance(self.values, Span):
            return self.values.steps or _USUAL_STEPS
        return len(self.values)

    def telling_places(self) -> Sequence[int]:
        """If an option takes the values at these places, it takes them all."""
        return (0, self.size - 1) if isinstance(self.values, Span) else range(self.size)

    def word(self, place: int, base: Scheme) -> str:
        if isinstance(self.values, Span):
            return self.values.at(place / (self.size - 1), whole=self._is_whole(base))
        return self.values[place]

    def drawn(self, random: Random, base: Scheme) -> str:
        """A range without steps gives any value between its ends."""
        if isinstance(self.values, Span) and self.values.steps is None:
            return self.values.at(random.next_double(), whole=self._is_whole(base))
        return self.word(random.next_below(self.size), base)

    def number(self, word: str) -> float:
        """A chosen value for a result column. A word counts as its place in the list, from 1."""
        if isinstance(self.values, Span):
            return float(word)
        switches = {"false": 0.0, "true": 1.0}
        numbers = [switches.get(each.lower(), parse_double(each)) for each in self.values]
        place = self.values.index(word)
        number = numbers[place]
        return place + 1.0 if number is None or None in numbers else number

    def _is_whole(self, base: Scheme) -> bool:
        return option_at(base, self.path).value_type is not float


def grid(parameters: Sequence[Parameter], base: Scheme) -> list[tuple[str, ...]]:
    """Every combination, with the last parameter changing fastest."""
    words = (dict.fromkeys(each.word(at, base) for at in range(each.size)) for each in parameters)
    return list(itertools.product(*words))


def sample(
    parameters: Sequence[Parameter], base: Scheme, count: int, random: Random
) -> list[tuple[str, ...]]:
    """`count` different combinations, or all if there are no more."""
    found: dict[tuple[str, ...], None] = {}
    for _ in range(count * _DRAWS_PER_SETTING):
        found[tuple(parameter.drawn(random, base) for parameter in parameters)] = None
        if len(found) == count:
            break
    return list(found)


def _span(match: re.Match[str]) -> Span:
    low, high = parse_double(match[1]), parse_double(match[2])
    if low is None or high is None or not -math.inf < low < high < math.inf:
        raise OptionError(f"{match[0]!r} needs two numbers, the lower first. {_FORMS}")
    if match[4] and low <= 0:
        raise OptionError(f"the logarithmic range {match[0]!r} must start above 0")
    if match[3] and int(match[3]) < 2:
        raise OptionError(f"the range {match[0]!r} needs 2 or more steps")
    return Span(low, high, int(match[3]) if match[3] else None, bool(match[4]))
