"""The registered generators, and the random choices that they make."""

import importlib
import pkgutil
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from tools.differential import families
from tools.differential.data import RandomData, Traits
from wekalike.options.words import join_options

Generator = Callable[["Draw"], list[str]]


@dataclass(frozen=True)
class Family:
    name: str
    generate: Generator
    traits: Traits
    is_classifier: bool
    as_member: bool = False


_FAMILIES: list[Family] = []


def all_families() -> list[Family]:
    for module in pkgutil.iter_modules(families.__path__):
        importlib.import_module(f"{families.__name__}.{module.name}")
    return _FAMILIES


def classifier(
    name: str, *, as_member: bool = True, **traits: Any
) -> Callable[[Generator], Generator]:
    """Register a generator of a classifier's own options. Keywords are fields of `Traits`."""
    return _register(Family(name, list, Traits(**traits), True, as_member))


def command(name: str, **traits: Any) -> Callable[[Generator], Generator]:
    """Register a generator of all the words that follow a filter's or other program's name."""
    return _register(Family(name, list, Traits(**traits), False))


def _register(family: Family) -> Callable[[Generator], Generator]:
    def add(generate: Generator) -> Generator:
        _FAMILIES.append(replace(family, generate=generate))
        return generate

    return add


class Draw(random.Random):
    """A `random.Random` that knows the case's data, and speaks in option words."""

    data: RandomData
    members: list[Family]
    depth = 0

    @classmethod
    def for_case(cls, family: Family, seed: str, members: list[Family]) -> "Draw":
        draw = cls(seed)
        draw.data, draw.members = RandomData(draw, family.traits), members
        return draw

    def flags(self, *flags: str, chance: float = 0.3) -> list[str]:
        return [flag for flag in flags if self.random() < chance]

    def option(self, flag: str, *values: object) -> list[str]:
        return [flag, str(self.choice(values))]

    def maybe(self, flag: str, *values: object, chance: float = 0.4) -> list[str]:
        return self.option(flag, *values) if self.random() < chance else []

    def base(self, class_kind: str | None = None) -> list[str]:
        """`-W NAME -- OPTIONS` for a random classifier. These must be a list's last words."""
        name, *options = self._nested(class_kind)
        return ["-W", name, *(["--", *options] if options else [])]

    def member(self, class_kind: str | None = None) -> str:
        """A random classifier as one word, for options such as `-B`."""
        return join_options(self._nested(class_kind))

    def _nested(self, class_kind: str | None) -> list[str]:
        suitable = [
            family
            for family in self.members
            if (class_kind or self.data.class_kind) in family.traits.classes
            and (self.depth == 0 or ".meta." not in family.name)
        ]
        if not suitable:  # --members may name none for this class.
            return ["weka.classifiers.rules.ZeroR"]
        family = self.choice(suitable)
        self.depth += 1
        options = family.generate(self)
        self.depth -= 1
        return [family.name, *options]
