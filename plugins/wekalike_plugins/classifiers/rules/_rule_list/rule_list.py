"""A list of rules as parallel arrays."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import Array, Dataset, Floats, Header, Int32s, Record
from wekalike_plugins.classifiers.rules._rule_list._predict import RuleMatcher
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.checks import (
    check_labels,
    check_neighbours,
    check_starts,
    check_tests,
    check_types,
)
from wekalike_plugins.common.tree.text import outcome_text
from wekalike_plugins.common.tree.tree import Neighbours


class Condition(NamedTuple):
    """One branch of a test such as a tree's."""

    kind: int  # a NodeKind
    attribute: int
    threshold: float
    branch: int
    share: float = 0.0  # how far it holds for a row that misses the attribute
    neighbours: Neighbours | None = None

    def text(self, header: Header, decimals: int | None) -> str:
        attribute = header.attributes[self.attribute]
        outcome = outcome_text(
            attribute, self.kind, self.threshold, self.branch, self.neighbours, decimals
        )
        return f"{attribute.name} {outcome}"


class Rule(NamedTuple):
    conditions: Sequence[Condition]
    classes: Sequence[int]
    probabilities: Sequence[float]  # of those classes
    # What the text shows.
    label: int
    weight: float
    errors: float


_CONDITION_DTYPES = {
    "kinds": np.uint8,
    "attributes": np.int32,
    "thresholds": np.float64,
    "branches": np.int32,
    "shares": np.float64,
}
_DTYPES = {
    **_CONDITION_DTYPES,
    "condition_starts": np.int32,
    "entry_starts": np.int32,
    "entry_classes": np.int32,
    "entry_probabilities": np.float64,
    "labels": np.int32,
    "weights": np.float64,
    "errors": np.float64,
}


class RuleList(Record):
    """Each rule answers for as much of a row as it covers and earlier rules have left."""

    # Rule n has the conditions from condition_starts[n] up to condition_starts[n + 1].
    condition_starts: Int32s
    kinds: Array
    attributes: Int32s
    thresholds: Floats
    branches: Int32s
    shares: Floats
    neighbours: Floats | None = None  # They tell how many digits a threshold's text needs.
    # Likewise for the classes that it gives a probability.
    entry_starts: Int32s
    entry_classes: Int32s
    entry_probabilities: Floats
    # By rule.
    labels: Int32s
    weights: Floats
    errors: Floats

    @classmethod
    def of(cls, rules: Sequence[Rule]) -> Self:
        conditions = [condition for rule in rules for condition in rule.conditions]
        fields = {
            name: [condition[index] for condition in conditions]
            for index, name in enumerate(_CONDITION_DTYPES)
        } | {
            "condition_starts": np.cumsum([0, *(len(rule.conditions) for rule in rules)]),
            "entry_starts": np.cumsum([0, *(len(rule.classes) for rule in rules)]),
            "entry_classes": [label for rule in rules for label in rule.classes],
            "entry_probabilities": [share for rule in rules for share in rule.probabilities],
            "labels": [rule.label for rule in rules],
            "weights": [rule.weight for rule in rules],
            "errors": [rule.errors for rule in rules],
        }
        neighbours = [each.neighbours or (-np.inf, np.inf) for each in conditions]
        return cls(
            neighbours=np.array(neighbours, np.float64).reshape(-1, 2),
            **{name: np.array(fields[name], dtype) for name, dtype in _DTYPES.items()},
        )

    def __len__(self) -> int:
        return len(self.labels)

    def conditions(self, rule: int) -> list[Condition]:
        own = slice(self.condition_starts[rule], self.condition_starts[rule + 1])
        columns = [getattr(self, name)[own].tolist() for name in _CONDITION_DTYPES]
        if self.neighbours is not None:
            columns.append(list(map(tuple, self.neighbours[own].tolist())))
        return [Condition(*fields) for fields in zip(*columns, strict=True)]

    def distribution(self, data: Dataset) -> Floats:
        return RuleMatcher(self, data).distribution()

    def predict(self, data: Dataset) -> Floats:
        """C4.5's choice: from class 0, move on only to one that is more probable by over 1e-6."""
        return RuleMatcher(self, data).predict()

    def validate(self, header: Header) -> None:
        check_types(self, _DTYPES)
        by_condition = (getattr(self, name) for name in _CONDITION_DTYPES)
        check_starts(self.condition_starts, len(self), *by_condition)
        check_starts(self.entry_starts, len(self), self.entry_classes, self.entry_probabilities)
        check_tests(self.kinds, self.attributes, self.thresholds, header)
        check_neighbours(self.neighbours, len(self.kinds))
        check_labels(np.concatenate([self.entry_classes, self.labels]), header)
        branch_counts = np.where(self.kinds == NodeKind.EACH_LABEL, self.thresholds, 2)
        if ((self.branches < 0) | (self.branches >= branch_counts)).any():
            raise ValueError("a condition names a branch that its test does not have")
        if not len(self.weights) == len(self.errors) == len(self):
            raise ValueError("the weights do not fit the rules")
