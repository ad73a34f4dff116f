"""The check that an option string says everything about a scheme."""

import typing
from collections.abc import Iterator
from typing import Any, Literal

from wekalike.checks.check import Check, expect
from wekalike.errors import OptionError
from wekalike.options.option import BoundOption
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of


def _round_trip(scheme: Scheme) -> None:
    """Print and parse the scheme, and a variant of it for each option.

    An option may drop out of the string if it makes no difference to what is learnt.
    """
    alike = kind_of(type(scheme)).behave_alike
    for variant in [scheme, *_variants(scheme)]:
        parsed = type(scheme).from_options(variant.spec().partition(" ")[2])
        expect(
            parsed == variant or (parsed.spec() == variant.spec() and alike(parsed, variant)),
            f"{variant!r} prints as `{variant}`, which reads back as {parsed!r}",
        )


def _variants(scheme: Scheme) -> Iterator[Scheme]:
    for bound in scheme.declared_options():
        current = getattr(scheme, bound.keyword)
        for value in _other_values(bound, current):
            try:
                variant = scheme.replace(**{bound.keyword: [value] if bound.repeats else value})
            except OptionError:  # Out of range, or at odds with another option.
                continue
            if variant != scheme:
                yield variant
                break


def _other_values(bound: BoundOption, current: Any) -> list[Any]:
    if typing.get_origin(bound.value_type) is Literal:
        return list(typing.get_args(bound.value_type))
    if bound.value_type is bool:
        return [not current]
    if bound.value_type is str:
        return ["two 'quoted' words", "1,2", "2"]
    number = current if isinstance(current, int | float) else 1
    if bound.value_type is int:
        return [number + 1, number - 1, 2]
    if bound.value_type is float:
        return [number * 0.987654321, number + 0.123456789, 0.123456789]
    return []


ROUND_TRIP = Check(
    "option round trip",
    _round_trip,
    "Make the option's codec print every digit that it reads, and hide an option with `shown` "
    "only while it has no effect.",
)
