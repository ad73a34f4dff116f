"""A rule's conditions while it is being learnt."""

from typing import NamedTuple, TypeAlias

import numpy as np

from wekalike.plugin import Dataset
from wekalike_plugins.classifiers.rules._rule_list import Condition
from wekalike_plugins.common.c45.text import THRESHOLD_DECIMALS
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.tree import Neighbours


class RankCondition(NamedTuple):
    """Holds if the attribute's rank is from `low` to `high`, and so never if it is missing."""

    attribute: int
    low: int
    high: int
    is_lower: bool  # For a number: the condition reads `>= value`, and not `<= value`.
    value: float


Antecedent: TypeAlias = tuple[RankCondition, ...]


def conditions_of(rule: Antecedent, data: Dataset) -> list[Condition]:
    """The conditions of a finished rule, without those that a later one makes needless."""
    return [
        _condition(bound, data)
        for index, bound in enumerate(rule)
        if not any(_implies(later, bound) for later in rule[index + 1 :])
    ]


def _implies(tighter: RankCondition, bound: RankCondition) -> bool:
    is_alike = tighter.attribute == bound.attribute and tighter.is_lower == bound.is_lower
    return is_alike and bound.low <= tighter.low and tighter.high <= bound.high


def _condition(bound: RankCondition, data: Dataset) -> Condition:
    if data.header.attributes[bound.attribute].is_nominal:
        return Condition(NodeKind.ONE_LABEL, bound.attribute, bound.value, branch=0)
    kind, branch = (NodeKind.BELOW, 1) if bound.is_lower else (NodeKind.AT_MOST, 0)
    is_printed_whole = round(bound.value, THRESHOLD_DECIMALS) == bound.value
    neighbours = None if is_printed_whole else _neighbours(bound, data)
    return Condition(kind, bound.attribute, bound.value, branch, neighbours=neighbours)


def _neighbours(bound: RankCondition, data: Dataset) -> Neighbours:
    """The bound is itself a row's value, on the side that it covers."""
    values = data.column(bound.attribute)
    if bound.is_lower:
        return values[values < bound.value].max(initial=-np.inf), bound.value
    return bound.value, values[values > bound.value].min(initial=np.inf)
