"""Description lengths: the bits that it takes to send a list of rules and its exceptions.

Some of the formulas give NaN at their edges. It is kept, since comparisons with it steer WEKA.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wekalike.plugin import about_at_least, clearly_greater, divide

_LN_2 = math.log(2)


class Counts(NamedTuple):
    """Weights under one rule, of the rows that reach it; or under a whole list."""

    covered: float
    uncovered: float
    true_positive: float
    false_positive: float
    false_negative: float

    @property
    def error_rate(self) -> float:
        return divide(self.false_positive, self.covered)

    def without(self, rule: "Counts") -> "Counts":
        """A list's counts if the rule's rows were left uncovered, although later rules may fit."""
        return Counts(
            self.covered - rule.covered,
            self.uncovered + rule.covered,
            self.true_positive - rule.true_positive,
            self.false_positive - rule.false_positive,
            self.false_negative + rule.true_positive,
        )


class Counted(NamedTuple):
    """All that lengths need to know of a rule."""

    size: int
    counts: Counts


class Lengths(NamedTuple):
    """The measure for the rules of one class."""

    possible_conditions: int
    expected_share: float  # of false positives among the errors
    no_rules: Counts
    checks_errors: bool

    def of_rule(self, size: int) -> float:
        """Halved, as attributes are redundant."""
        if size == 0:
            return 0
        size_bits = _log2(size) + (2 * _log2(_log2(size)) if size > 1 else 0)
        possible = self.possible_conditions
        return 0.5 * (size_bits + _subset(possible, size, divide(size, possible)))

    def of_exceptions(self, counts: Counts) -> float:
        covered, uncovered, _, false_positive, false_negative = counts
        errors = false_positive + false_negative
        inside = outside = 0.0
        if clearly_greater(covered, uncovered):
            inside = _subset(covered, false_positive, divide(self.expected_share * errors, covered))
            if clearly_greater(uncovered, 0):
                outside = _subset(uncovered, false_negative, false_negative / uncovered)
        else:
            if clearly_greater(covered, 0):
                inside = _subset(covered, false_positive, false_positive / covered)
            expected = (1 - self.expected_share) * errors
            outside = _subset(uncovered, false_negative, divide(expected, uncovered))
        return _log2(covered + uncovered + 1) + inside + outside

    def totals(self, rules: Sequence[Counted]) -> Counts:
        if not rules:
            return self.no_rules
        covered = true_positive = false_positive = 0.0
        for _, counts in rules:
            covered += counts.covered
            true_positive += counts.true_positive
            false_positive += counts.false_positive
        return Counts(
            covered, counts.uncovered, true_positive, false_positive, counts.false_negative
        )

    def saving(self, totals: Counts, rule: Counted) -> float | None:
        """The bits saved by dropping a rule, or None if it is to stay."""
        before = self.of_exceptions(totals)
        saved = before + self.of_rule(rule.size) - self.of_exceptions(totals.without(rule.counts))
        is_poor = self.checks_errors and about_at_least(rule.counts.error_rate, 0.5)
        return saved if is_poor or about_at_least(saved, 0) else None

    def at_best(self, earlier: Sequence[Counted], later: Sequence[Counted]) -> float:
        """The length of the exceptions once each later rule has had its chance to be dropped."""
        totals = self.totals([*earlier, *later])
        savings = 0.0
        for rule in later:
            if (saved := self.saving(totals, rule)) is not None:
                savings += saved
                totals = totals.without(rule.counts)
        return self.of_exceptions(totals) - savings


def _subset(total: float, chosen: float, chance: float) -> float:
    """The bits that pick some items out of all, if each has this chance."""
    bits = -chosen * _log2(chance) if clearly_greater(chance, 0) else 0
    return bits - (total - chosen) * _log2(1 - chance)


def _log2(number: float) -> float:
    if number > 0:
        return math.log(number) / _LN_2
    return -math.inf if number == 0 else math.nan
