"""A rule's conditions while it is being learnt."""

from typing import NamedTuple, TypeAlias

from wekalike.plugin import Header
from wekalike_plugins.classifiers.rules._rule_list import Condition
from wekalike_plugins.classifiers.trees._tree import NodeKind


class Bound(NamedTuple):
    """Holds if the attribute's rank is from `low` to `high`, and so never if it is missing."""

    attribute: int
    low: int
    high: int
    is_lower: bool  # For a number: the condition reads `>= value`, and not `<= value`.
    value: float


Bounds: TypeAlias = tuple[Bound, ...]


def conditions_of(rule: Bounds, header: Header) -> list[Condition]:
    """The conditions of a finished rule, without those that a later one makes needless."""
    return [
        _condition(bound, header)
        for index, bound in enumerate(rule)
        if not any(_implies(later, bound) for later in rule[index + 1 :])
    ]


def _implies(tighter: Bound, bound: Bound) -> bool:
    is_alike = tighter.attribute == bound.attribute and tighter.is_lower == bound.is_lower
    return is_alike and bound.low <= tighter.low and tighter.high <= bound.high


def _condition(bound: Bound, header: Header) -> Condition:
    if header.attributes[bound.attribute].is_nominal:
        return Condition(NodeKind.ONE_LABEL, bound.attribute, bound.value, branch=0)
    if bound.is_lower:
        return Condition(NodeKind.BELOW, bound.attribute, bound.value, branch=1)
    return Condition(NodeKind.AT_MOST, bound.attribute, bound.value, branch=0)
