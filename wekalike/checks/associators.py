"""How an associator is tried, and the check that its counts are true."""

from typing import TYPE_CHECKING

import numpy as np

from wekalike.checks import learners, samples
from wekalike.checks.check import Check, expect
from wekalike.checks.subject import Result, Subject
from wekalike.data import Attribute, Dataset, Header
from wekalike.learners.capabilities import Handles

if TYPE_CHECKING:
    from wekalike.kinds.associator import Associator, FittedAssociator

_ROWS = 40
_OF_NEW_ROWS = ("no peeking at the class", "a row alone", "units")


class AssociatorSubject(Subject):
    def __init__(self, scheme: "Associator", target: Attribute) -> None:
        super().__init__(scheme, target)
        self.training = self.test = _baskets()

    def __str__(self) -> str:
        return "attributes of two labels"

    def result(self, fitted: "FittedAssociator", data: Dataset) -> Result:
        """Rules are not applied to new rows."""
        rules = fitted.rules
        counts = [rules.premise_counts, rules.consequence_counts, rules.counts]
        return Result(np.column_stack(counts).astype(np.float64), fitted.describe())


def true_counts(subject: Subject) -> None:
    expect(len(subject.usual.fitted.rules), "no rule is found, though some items imply others")
    has_gaps = Handles.MISSING_VALUES in subject.handles
    for data in [subject.training, *[samples.with_gaps(subject.training)] * has_gaps]:
        rules = subject.scheme.fit(data).rules
        holds = {
            f"{attribute.name}={label}": data.column(column) == index
            for column, attribute in enumerate(data.header.attributes)
            for index, label in enumerate(attribute.labels)
        }
        for rule, sides in enumerate(zip(rules.premises, rules.consequences, strict=True)):
            premise, consequence = (
                np.all([holds[item] for item in side], axis=0) for side in sides
            )
            actual = [premise.sum(), consequence.sum(), (premise & consequence).sum()]
            claimed = [
                rules.premise_counts[rule],
                rules.consequence_counts[rule],
                rules.counts[rule],
            ]
            expect(actual == claimed, f"the counts of the rule {sides} are not those of the data")


def _baskets() -> Dataset:
    """Each item is bought only with the one before it."""
    draws = np.random.default_rng(1).random((_ROWS, 4)) < 0.8
    names = ("bread", "butter", "jam", "tea")
    attributes = tuple(Attribute.nominal(name, ["no", "yes"]) for name in names)
    cells = np.logical_and.accumulate(draws, axis=1).astype(np.float64)
    return Dataset(Header("baskets", attributes, len(names) - 1), cells)


CHECKS = (
    *(check for check in learners.CHECKS if check.name not in _OF_NEW_ROWS),
    Check(
        "true counts",
        true_counts,
        "Name each item `attribute=label`, and count the rows that hold all the items of a side. "
        "A missing value holds none.",
    ),
)
