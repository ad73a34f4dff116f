"""The rules of one class: built one by one, then revised in passes."""

import itertools
from dataclasses import dataclass, field

from wekalike.plugin import Ints
from wekalike.plugin.java import clearly_greater
from wekalike_plugins.classifiers.rules._ripper.bounds import Bounds
from wekalike_plugins.classifiers.rules._ripper.dealing import Dealer
from wekalike_plugins.classifiers.rules._ripper.grower import Grower
from wekalike_plugins.classifiers.rules._ripper.lengths import Counts, Lengths
from wekalike_plugins.classifiers.rules._ripper.rows import Clause, Judge

_MOST_SURPLUS_BITS = 64
"""Adding rules stops when the list is this much longer than it was at its shortest."""


@dataclass
class Chain:
    """Rules in order, what each is the first to cover, and the rows that they leave."""

    judge: Judge
    left: Ints
    rules: list[Clause] = field(default_factory=list)
    counts: list[Counts] = field(default_factory=list)
    covered: list[Ints] = field(default_factory=list)

    @property
    def covers_all_positives(self) -> bool:
        return bool(self.counts) and not clearly_greater(self.counts[-1].false_negative, 0)

    def extend(self, rules: list[Clause]) -> None:
        for rule in rules:
            self.rules.append(rule)
            self.counts += self.judge.count([rule], self.left)
            self.covered.append(self.judge.covered([rule], self.left))
            self.left = self.judge.left([rule], self.left)


@dataclass(frozen=True)
class ClassLearner:
    """The order of rows is WEKA's throughout, since every later shuffle starts from it."""

    judge: Judge
    grower: Grower
    dealer: Dealer
    lengths: Lengths
    prunes: bool

    def learn(self, rows: Ints, passes: int) -> Chain:
        if not self.prunes:
            return self._with_more_rules(Chain(self.judge, rows))
        first_deal = self.dealer.deal(rows)
        chain = self._with_more_rules(Chain(self.judge, first_deal), first_deal)
        rules = chain.rules
        if rules and passes == 0:
            return chain
        for _ in range(passes):
            chain = self._revised(rules, rows)
            rules = list(itertools.compress(chain.rules, self.lengths.worth_keeping(chain.counts)))
        chain = Chain(self.judge, rows)
        chain.extend(rules)
        return chain

    def _with_more_rules(self, chain: Chain, deal: Ints | None = None) -> Chain:
        length = shortest = self.lengths.of_empty_list()
        while not chain.covers_all_positives:
            rule = self.judge.clause(self._new_rule(chain, deal))
            deal = None
            (counts,) = self.judge.count([rule], chain.left)
            length += self.lengths.relative(chain.counts, [counts], [])
            shortest = min(shortest, length)
            if (
                length > shortest + _MOST_SURPLUS_BITS
                or not clearly_greater(counts.true_positive, 0)
                or (self.lengths.checks_errors and counts.error_rate >= 0.5)
            ):
                break
            chain.extend([rule])
        return chain

    def _new_rule(self, chain: Chain, deal: Ints | None) -> Bounds:
        if not self.prunes:
            rule = self.grower.grow(chain.left, self.judge.positive)
            chain.left = self.grower.as_growing_leaves(chain.left, self.judge.positive)
            return rule
        growing, pruning = self.dealer.cut(self.dealer.deal(chain.left) if deal is None else deal)
        rule = self.grower.grow(growing, self.judge.positive)
        return self.judge.pruned(rule, pruning, by_accuracy=False)

    def _revised(self, old_rules: list[Clause], rows: Ints) -> Chain:
        """One pass, in which each rule in turn must hold its own against two rivals."""
        chain = Chain(self.judge, rows)
        to_deal = rows
        for place, rule in enumerate(old_rules):
            later = old_rules[place + 1 :]
            deal = self.dealer.deal(to_deal)
            if len(self.judge.covered([rule], deal)) == 0:
                chain.extend([rule])
                to_deal = deal
                continue
            chain.extend([self._best_version(chain, rule, later, deal)])
            to_deal = chain.left
            if chain.covers_all_positives:
                chain.extend(later[1:])  # WEKA loses the next rule.
                return chain
        return self._with_more_rules(
            chain, None if to_deal is chain.left else self.dealer.deal(to_deal)
        )

    def _best_version(self, chain: Chain, rule: Clause, later: list[Clause], deal: Ints) -> Clause:
        """Ties go to the old rule, then to its revision."""
        growing, pruning = self.dealer.cut(deal)
        pruning = self.judge.left(later, pruning)
        versions = [rule]
        for grown in (
            self.grower.revise(rule.bounds, growing, self.judge.positive),
            self.grower.grow(growing, self.judge.positive),
        ):
            rival = self.judge.pruned(grown, pruning, by_accuracy=True)
            versions.append(rule if rival == rule.bounds else self.judge.clause(rival))
        later_alone = self.judge.count(later, deal)
        lengths = {
            version: self.lengths.relative(
                chain.counts, self.judge.count([version, *later], deal), later_alone
            )
            for version in set(versions)
        }
        old, revised, replaced = (lengths[version] for version in versions)
        if old <= revised and old <= replaced:
            return rule
        return versions[1] if revised <= replaced else versions[2]
