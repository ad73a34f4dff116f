"""The rules of one class: built one by one, then revised in passes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wekalike.plugin import Ints, Random, clearly_greater
from wekalike_plugins.classifiers.rules._ripper.bounds import Bounds
from wekalike_plugins.classifiers.rules._ripper.grower import Grower
from wekalike_plugins.classifiers.rules._ripper.lengths import Counted, Lengths
from wekalike_plugins.classifiers.rules._ripper.rows import dealt, pruned, separate
from wekalike_plugins.classifiers.trees._c45.sample import Sample

_MOST_SURPLUS_BITS = 64
"""Adding rules stops when the list is this much longer than it was at its shortest."""


@dataclass(frozen=True)
class Dealer:
    """Parts rows for growing and pruning. One generator serves all classes."""

    sample: Sample
    class_places: Ints
    folds: int
    random: Random

    def deal(self, rows: Ints) -> Ints:
        return dealt(self.sample, rows, self.class_places, self.folds, self.random)

    def cut(self, rows: Ints) -> tuple[Ints, Ints]:
        growing = len(rows) * (self.folds - 1) // self.folds
        return rows[:growing], rows[growing:]


@dataclass
class Chain:
    """Rules in order, what each is the first to cover, and the rows that they leave."""

    left: Ints
    rules: list[Bounds] = field(default_factory=list)
    counted: list[Counted] = field(default_factory=list)

    @property
    def covers_all_positives(self) -> bool:
        return bool(self.counted) and not clearly_greater(self.counted[-1].counts.false_negative, 0)


@dataclass(frozen=True)
class ClassLearner:
    sample: Sample
    grower: Grower
    dealer: Dealer
    lengths: Lengths
    positive: int
    prunes: bool

    def learn(self, rows: Ints, passes: int) -> tuple[list[Bounds], Ints]:
        """The rules, and the rows in the order in which they were last counted."""
        first_deal = self.dealer.deal(rows)
        chain = Chain(first_deal)
        self._add_rules(chain, first_deal)
        rules = chain.rules
        if not self.prunes or passes == 0:
            return rules, first_deal if rules else rows
        for _ in range(passes):
            rules = self._without_needless(self._revised(rules, rows))
        return rules, rows

    def _add_rules(self, chain: Chain, deal: Ints | None = None) -> None:
        length = shortest = self.lengths.of_exceptions(self.lengths.no_rules)
        while not chain.covers_all_positives:
            rule = self._new_rule(chain.left, deal)
            deal = None
            counts, _, left = separate(self.sample, rule, chain.left, self.positive)
            length += self._relative_length(chain, Counted(len(rule), counts), [], [])
            shortest = min(shortest, length)
            if (
                length > shortest + _MOST_SURPLUS_BITS
                or not clearly_greater(counts.true_positive, 0)
                or (self.lengths.checks_errors and counts.error_rate >= 0.5)
            ):
                return
            chain.rules.append(rule)
            chain.counted.append(Counted(len(rule), counts))
            chain.left = left

    def _new_rule(self, rows: Ints, deal: Ints | None) -> Bounds:
        if not self.prunes:
            return self.grower.grow((), rows, self.positive)
        growing, pruning = self.dealer.cut(self.dealer.deal(rows) if deal is None else deal)
        rule = self.grower.grow((), growing, self.positive)
        return pruned(self.sample, rule, pruning, self.positive, by_accuracy=False)

    def _revised(self, old_rules: list[Bounds], rows: Ints) -> Chain:
        """One pass, in which each rule in turn must hold its own against two rivals."""
        chain = Chain(rows)
        to_deal = rows
        for place, rule in enumerate(old_rules):
            later = old_rules[place + 1 :]
            deal = self.dealer.deal(to_deal)
            if len(separate(self.sample, rule, deal, self.positive)[1]) == 0:
                self._append(chain, [rule])
                to_deal = deal
                continue
            self._append(chain, [self._best_version(chain, rule, later, deal)])
            to_deal = chain.left
            if chain.covers_all_positives:
                self._append(chain, later[1:])  # WEKA loses the next rule.
                return chain
        self._add_rules(chain, None if to_deal is chain.left else self.dealer.deal(to_deal))
        return chain

    def _best_version(self, chain: Chain, rule: Bounds, later: list[Bounds], deal: Ints) -> Bounds:
        growing, pruning = self.dealer.cut(deal)
        pruning = self._chain(later, pruning).left
        covered = separate(self.sample, rule, growing, self.positive)[1]
        revision, replacement = (
            pruned(self.sample, grown, pruning, self.positive, by_accuracy=True)
            for grown in (
                self.grower.grow(rule, covered, self.positive),
                self.grower.grow((), growing, self.positive),
            )
        )
        later_alone = self._chain(later, chain.left).counted

        def relative_length(version: Bounds) -> float:
            own, *behind = self._chain([version, *later], chain.left).counted
            return self._relative_length(chain, own, behind, later_alone)

        old, revised, replaced = map(relative_length, (rule, revision, replacement))
        if old <= revised and old <= replaced:
            return rule
        return revision if revised <= replaced else replacement

    def _relative_length(
        self, chain: Chain, rule: Counted, later: list[Counted], later_alone: list[Counted]
    ) -> float:
        """What the rule adds to the length, given the later rules' counts with and without it."""
        with_rule = self.lengths.at_best([*chain.counted, rule], later)
        without_rule = self.lengths.at_best(chain.counted, later_alone)
        return with_rule + self.lengths.of_rule(rule.size) - without_rule

    def _without_needless(self, chain: Chain) -> list[Bounds]:
        totals = self.lengths.totals(chain.counted)
        kept = []
        for rule, counted in reversed(list(zip(chain.rules, chain.counted, strict=True))):
            if self.lengths.saving(totals, counted) is None:
                kept.append(rule)
            else:
                totals = totals.without(counted.counts)
        return kept[::-1]

    def _chain(self, rules: Sequence[Bounds], rows: Ints) -> Chain:
        chain = Chain(rows)
        self._append(chain, rules)
        return chain

    def _append(self, chain: Chain, rules: Sequence[Bounds]) -> None:
        for rule in rules:
            counts, _, chain.left = separate(self.sample, rule, chain.left, self.positive)
            chain.rules.append(rule)
            chain.counted.append(Counted(len(rule), counts))
