"""The rules of one class: built one by one, then optimised in passes."""

import itertools
from dataclasses import dataclass, field

from wekalike.plugin import Ints
from wekalike.plugin.java import clearly_greater
from wekalike_plugins.classifiers.rules._ripper.bounds import Antecedent
from wekalike_plugins.classifiers.rules._ripper.coverage import Coverage, MatchedRule
from wekalike_plugins.classifiers.rules._ripper.description_length import (
    DescriptionLength,
    RuleStats,
)
from wekalike_plugins.classifiers.rules._ripper.grow_prune import GrowPruneSplitter
from wekalike_plugins.classifiers.rules._ripper.grower import RuleGrower

_MOST_SURPLUS_BITS = 64
"""Adding rules stops when the list is this much longer than it was at its shortest."""


@dataclass
class RuleSet:
    """Rules in order, what each is the first to cover, and the rows that they leave."""

    coverage: Coverage
    left: Ints
    rules: list[MatchedRule] = field(default_factory=list)
    counts: list[RuleStats] = field(default_factory=list)
    covered: list[Ints] = field(default_factory=list)

    @property
    def covers_all_positives(self) -> bool:
        return bool(self.counts) and not clearly_greater(self.counts[-1].false_negative, 0)

    def extend(self, rules: list[MatchedRule]) -> None:
        for rule in rules:
            self.rules.append(rule)
            self.counts += self.coverage.count([rule], self.left)
            self.covered.append(self.coverage.covered([rule], self.left))
            self.left = self.coverage.left([rule], self.left)


@dataclass(frozen=True)
class ClassLearner:
    """The order of rows is WEKA's throughout, since every later shuffle starts from it."""

    coverage: Coverage
    grower: RuleGrower
    splitter: GrowPruneSplitter
    lengths: DescriptionLength
    prunes: bool

    def learn(self, rows: Ints, passes: int) -> RuleSet:
        if not self.prunes:
            return self._with_more_rules(RuleSet(self.coverage, rows))
        first_order = self.splitter.shuffle(rows)
        rule_set = self._with_more_rules(RuleSet(self.coverage, first_order), first_order)
        rules = rule_set.rules
        if rules and passes == 0:
            return rule_set
        for _ in range(passes):
            rule_set = self._optimised(rules, rows)
            rules = list(itertools.compress(rule_set.rules, self.lengths.reduce(rule_set.counts)))
        rule_set = RuleSet(self.coverage, rows)
        rule_set.extend(rules)
        return rule_set

    def _with_more_rules(self, rule_set: RuleSet, order: Ints | None = None) -> RuleSet:
        length = shortest = self.lengths.of_empty_list()
        while not rule_set.covers_all_positives:
            rule = self.coverage.match(self._new_rule(rule_set, order))
            order = None
            (counts,) = self.coverage.count([rule], rule_set.left)
            length += self.lengths.relative(rule_set.counts, [counts], [])
            shortest = min(shortest, length)
            if (
                length > shortest + _MOST_SURPLUS_BITS
                or not clearly_greater(counts.true_positive, 0)
                or (self.lengths.checks_errors and counts.error_rate >= 0.5)
            ):
                break
            rule_set.extend([rule])
        return rule_set

    def _new_rule(self, rule_set: RuleSet, order: Ints | None) -> Antecedent:
        if not self.prunes:
            rule = self.grower.grow(rule_set.left, self.coverage.positive)
            rule_set.left = self.grower.order_after_growing(rule_set.left, self.coverage.positive)
            return rule
        growing, pruning = self.splitter.split(
            self.splitter.shuffle(rule_set.left) if order is None else order
        )
        rule = self.grower.grow(growing, self.coverage.positive)
        return self.coverage.pruned(rule, pruning, by_accuracy=False)

    def _optimised(self, old_rules: list[MatchedRule], rows: Ints) -> RuleSet:
        """One pass, in which each rule competes with its revision and a replacement."""
        rule_set = RuleSet(self.coverage, rows)
        to_shuffle = rows
        for place, rule in enumerate(old_rules):
            later = old_rules[place + 1 :]
            order = self.splitter.shuffle(to_shuffle)
            if len(self.coverage.covered([rule], order)) == 0:
                rule_set.extend([rule])
                to_shuffle = order
                continue
            rule_set.extend([self._best_version(rule_set, rule, later, order)])
            to_shuffle = rule_set.left
            if rule_set.covers_all_positives:
                rule_set.extend(later[1:])  # WEKA loses the next rule.
                return rule_set
        return self._with_more_rules(
            rule_set, None if to_shuffle is rule_set.left else self.splitter.shuffle(to_shuffle)
        )

    def _best_version(
        self, rule_set: RuleSet, rule: MatchedRule, later: list[MatchedRule], order: Ints
    ) -> MatchedRule:
        """Ties go to the old rule, then to its revision."""
        growing, pruning = self.splitter.split(order)
        pruning = self.coverage.left(later, pruning)
        versions = [rule]
        for grown in (
            self.grower.revise(rule.bounds, growing, self.coverage.positive),
            self.grower.grow(growing, self.coverage.positive),
        ):
            pruned = self.coverage.pruned(grown, pruning, by_accuracy=True)
            versions.append(rule if pruned == rule.bounds else self.coverage.match(pruned))
        later_alone = self.coverage.count(later, order)
        lengths = {
            version: self.lengths.relative(
                rule_set.counts, self.coverage.count([version, *later], order), later_alone
            )
            for version in set(versions)
        }
        old, revised, replaced = (lengths[version] for version in versions)
        if old <= revised and old <= replaced:
            return rule
        return versions[1] if revised <= replaced else versions[2]
