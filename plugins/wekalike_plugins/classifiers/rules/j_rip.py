"""Rules by repeated incremental pruning."""

import numbers
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    INTEGER,
    CapabilityError,
    Classifier,
    Codec,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    Option,
    OptionError,
    Random,
    about_equal,
    data_seeded_random,
    divide,
    java_text,
    num,
    total,
    weka_order,
)
from wekalike_plugins.classifiers.rules._ripper.bounds import Bounds, conditions_of
from wekalike_plugins.classifiers.rules._ripper.grower import Grower
from wekalike_plugins.classifiers.rules._ripper.learner import ClassLearner, Dealer
from wekalike_plugins.classifiers.rules._ripper.lengths import Counts, Lengths
from wekalike_plugins.classifiers.rules._ripper.rows import possible_conditions, separate
from wekalike_plugins.classifiers.rules._rule_list import Condition, Rule, RuleList
from wekalike_plugins.classifiers.trees._c45.sample import Sample
from wekalike_plugins.classifiers.trees._tree.text import outcome_text


def _to_long(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or abs(value) >= 2**63:
        raise OptionError(f"{value!r} is not a whole number of at most 64 bits")
    return int(value)


_LONG = Codec("N", INTEGER.parse, _to_long)


class RipperRules(Model):
    rules: RuleList

    @property
    def rule_count(self) -> int:
        return len(self.rules)

    def distribution(self, data: Dataset) -> Floats:
        return self.rules.distribution(data)

    def describe(self, header: Header) -> str:
        rules = "".join(self._rule_text(header, rule) for rule in range(self.rule_count))
        return f"JRIP rules:\n===========\n\n{rules}\nNumber of Rules : {self.rule_count}\n"

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumRules": self.rule_count}

    def validate(self, header: Header) -> None:
        self.rules.validate(header)

    def _rule_text(self, header: Header, rule: int) -> str:
        rules = self.rules
        tests = (_condition_text(header, condition) for condition in rules.conditions(rule))
        conclusion = f"{header.class_attribute.name}={header.classes[rules.labels[rule]]}"
        weights = f"{java_text(rules.weights[rule])}/{java_text(rules.errors[rule])}"
        return f"{' and '.join(tests)} => {conclusion} ({weights})\n"


def _condition_text(header: Header, condition: Condition) -> str:
    kind, position, threshold, branch, _ = condition
    attribute = header.attributes[position]
    outcome = outcome_text(attribute, kind, threshold, branch, lambda value: num(value, 6))
    return f"({attribute.name} {outcome})"


class JRip(Classifier):
    """RIPPER: short rules for each class in turn, from the rarest on.

    Each rule is grown on part of the rows and pruned on the rest. Passes over the list then
    replace or revise rules wherever that shortens its description.

    William Cohen (1995), Fast Effective Rule Induction.
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    folds: Annotated[int, Option("-F", "One in this many rows is for pruning.", min=1)] = 3
    min_weight: Annotated[
        float, Option("-N", "The weight of its own class that a rule must cover.", min=0)
    ] = 2.0
    passes: Annotated[int, Option("-O", "Passes that revise the rules.", min=0)] = 2
    shuffle_seed: Annotated[int, Option("-S", "Seed of the random numbers.", codec=_LONG)] = 1
    trace: Annotated[bool, Option("-D", "Accepted for WEKA's scripts; it has no effect.")] = False
    no_error_check: Annotated[
        bool, Option("-E", "Keep rules that are wrong for half of their rows or more.")
    ] = False
    unpruned: Annotated[bool, Option("-P", "Neither prune nor revise rules.")] = False

    def admit(self, data: Dataset) -> Dataset:
        data = super().admit(data)
        if len(data) < self.folds:
            raise CapabilityError(
                f"JRip needs a training row with a class for each of its {self.folds} folds, "
                f"and there are {len(data)}. Lower -F."
            )
        return data

    def train(self, data: Dataset) -> RipperRules:
        sample = Sample(data)
        random = data_seeded_random(data, self.shuffle_seed)
        class_weights = np.bincount(data.y, data.weights, len(data.header.classes))
        shuffled = Random(random.next_int()).permutation(len(class_weights))
        order = shuffled[weka_order(class_weights[shuffled])]
        dealer = Dealer(sample, np.argsort(order), self.folds, random)
        grower = Grower(sample, self.min_weight)
        conditions = possible_conditions(sample)
        credit = _Credit(sample, order)

        rows = np.arange(len(data))
        for place, label in enumerate(order[:-1].tolist()):
            everything = separate(sample, (), rows, label)[0]
            if about_equal(everything.true_positive, 0):
                continue
            share = divide(class_weights[label], total(class_weights[order[place:]]))
            no_rules = Counts(0, everything.covered, 0, 0, everything.true_positive)
            lengths = Lengths(conditions, share, no_rules, not self.no_error_check)
            learner = ClassLearner(sample, grower, dealer, lengths, label, not self.unpruned)
            rules, rows = learner.learn(rows, self.passes)
            for rule in rules:
                rows = credit.add(rule, label, rows)
        credit.add((), int(order[-1]), rows)
        return RipperRules(rules=RuleList.of(credit.rules))


class _Credit:
    """Finished rules, each with the class weights of the rows that it is the first to cover."""

    def __init__(self, sample: Sample, class_order: Ints) -> None:
        self.rules: list[Rule] = []
        self._sample = sample
        self._class_order = class_order
        self._labels = sample.data.y

    def add(self, rule: Bounds, label: int, rows: Ints) -> Ints:
        """Return the rows that the rule leaves."""
        data = self._sample.data
        counts, covered, left = separate(self._sample, rule, rows, label)
        weights = np.bincount(self._labels[covered], data.weights[covered], len(self._class_order))
        classes = np.flatnonzero(weights)
        self.rules.append(
            Rule(
                conditions_of(rule, data.header),
                classes=classes.tolist(),
                probabilities=(weights[classes] / total(weights[self._class_order])).tolist(),
                label=label,
                weight=counts.covered,
                errors=counts.false_positive,
            )
        )
        return left
