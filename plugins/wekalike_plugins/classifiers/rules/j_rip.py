"""Rules by repeated incremental pruning."""

import numbers
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    CapabilityError,
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    Option,
    OptionError,
    Random,
)
from wekalike.plugin.ensembles import data_seeded_random
from wekalike.plugin.java import about_equal, divide, java_text, total, weka_order
from wekalike.plugin.options import INTEGER, Codec
from wekalike_plugins.classifiers.rules._ripper.bounds import conditions_of
from wekalike_plugins.classifiers.rules._ripper.condition_count import possible_conditions
from wekalike_plugins.classifiers.rules._ripper.coverage import Coverage
from wekalike_plugins.classifiers.rules._ripper.description_length import DescriptionLength
from wekalike_plugins.classifiers.rules._ripper.grow_prune import GrowPruneSplitter
from wekalike_plugins.classifiers.rules._ripper.grower import RuleGrower
from wekalike_plugins.classifiers.rules._ripper.learner import ClassLearner, RuleSet
from wekalike_plugins.classifiers.rules._rule_list import Rule, RuleList
from wekalike_plugins.common.c45.text import THRESHOLD_DECIMALS
from wekalike_plugins.common.c45.training_set import TrainingSet


def _to_long(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise OptionError(f"{value!r} is not a whole number")
    if not -(2**63) <= int(value) < 2**63:
        raise OptionError(f"{value} does not fit in 64 bits")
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
        tests = (f"({each.text(header, THRESHOLD_DECIMALS)})" for each in rules.conditions(rule))
        conclusion = f"{header.class_attribute.name}={header.classes[rules.labels[rule]]}"
        weights = f"{java_text(rules.weights[rule])}/{java_text(rules.errors[rule])}"
        return f"{' and '.join(tests)} => {conclusion} ({weights})\n"


class JRip(Classifier):
    """RIPPER: short rules for each class in turn, from the rarest on.

    Each rule is grown on part of the rows and pruned on the rest. Passes over the list then
    replace or revise rules wherever that shortens its description.

    Learnt figures
    --------------
    `measures()` has `NumRules`. `model.rules` has, by rule, the `labels` that they predict, the
    `weights` of the rows that they cover and their `errors`; `conditions(n)` gives those of one.

    References
    ----------
    Cohen (1995), Fast Effective Rule Induction. ICML.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import JRip
    >>> fitted = JRip().fit(load_dataset("iris"))
    >>> fitted.measures()["NumRules"]
    3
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
        training = TrainingSet(data)
        random = data_seeded_random(data, self.shuffle_seed)
        class_weights = np.bincount(data.y, data.weights, len(data.header.classes))
        shuffled = Random(random.next_int()).permutation(len(class_weights))
        order = shuffled[weka_order(class_weights[shuffled])]
        splitter = GrowPruneSplitter(training, order, self.folds, random)
        grower = RuleGrower(training, self.min_weight)
        conditions = possible_conditions(training)

        rules: list[Rule] = []
        rows = np.arange(len(data))
        for place, label in enumerate(order[:-1].tolist()):
            coverage = Coverage(training, label)
            (all_rows,) = coverage.count([coverage.match(())], rows)
            if about_equal(all_rows.true_positive, 0):
                continue
            share = divide(class_weights[label], total(class_weights[order[place:]]))
            lengths = DescriptionLength(conditions, share, all_rows, not self.no_error_check)
            learner = ClassLearner(coverage, grower, splitter, lengths, not self.unpruned)
            rule_set = learner.learn(rows, self.passes)
            rules += _finished(rule_set, data, order)
            rows = rule_set.left
        default = RuleSet(Coverage(training, order[-1]), rows)
        default.extend([default.coverage.match(())])
        return RipperRules(rules=RuleList.of([*rules, *_finished(default, data, order)]))


def _finished(rule_set: RuleSet, data: Dataset, class_order: Ints) -> Iterator[Rule]:
    """Each rule predicts the class shares of the rows that it is the first to cover."""
    labels, label = data.y, rule_set.coverage.positive
    for rule, counts, covered in zip(
        rule_set.rules, rule_set.counts, rule_set.covered, strict=True
    ):
        weights = np.bincount(labels[covered], data.weights[covered], len(class_order))
        if counts.covered == 0:  # WEKA fails here.
            weights[label] = 1
        classes = np.flatnonzero(weights)
        yield Rule(
            conditions_of(rule.bounds, data),
            classes=classes.tolist(),
            probabilities=(weights[classes] / total(weights[class_order])).tolist(),
            label=label,
            weight=counts.covered,
            errors=counts.false_positive,
        )
