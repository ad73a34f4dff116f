"""Decision lists from partial C4.5 trees."""

from typing import Annotated

from wekalike.plugin import Dataset, Floats, Handles, Header, Model, Option, OptionError, warn
from wekalike_plugins.classifiers.rules._part.covering import Covering
from wekalike_plugins.classifiers.rules._rule_list import RuleList
from wekalike_plugins.common.c45.learner import C45Learner
from wekalike_plugins.common.c45.options import (
    DEFAULT_CONFIDENCE,
    DEFAULT_FOLDS,
    BinarySplits,
    ConfidenceLevel,
    Folds,
    KeepMidpoints,
    MinWeight,
    NoCutPenalty,
    Unpruned,
    check_pruning,
    holds_out,
    pruning_confidence,
    split_settings,
)
from wekalike_plugins.common.c45.text import leaf_text, threshold_decimals


class DecisionList(Model):
    rules: RuleList
    full_thresholds: bool

    @property
    def rule_count(self) -> int:
        return len(self.rules)

    def distribution(self, data: Dataset) -> Floats:
        return self.rules.distribution(data)

    def predict(self, data: Dataset) -> Floats:
        return self.rules.predict(data)

    def describe(self, header: Header) -> str:
        rules = "".join(self._rule_text(header, rule) for rule in range(self.rule_count))
        return f"PART decision list\n{'-' * 18}\n\n{rules}Number of Rules  : \t{self.rule_count}\n"

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumRules": self.rule_count}

    def summary(self, header: Header) -> str:
        return f"Number of rules: {self.rule_count}\n"

    def validate(self, header: Header) -> None:
        self.rules.validate(header)

    def _rule_text(self, header: Header, rule: int) -> str:
        rules = self.rules
        decimals = threshold_decimals(in_full=self.full_thresholds)
        tests = (condition.text(header, decimals) for condition in rules.conditions(rule))
        leaf = leaf_text(
            header.classes[rules.labels[rule]], rules.weights[rule], rules.errors[rule]
        )
        return " AND\n".join(tests) + f": {leaf}\n\n"


class PART(C45Learner):
    """A list of rules, each the best leaf of a partial C4.5 tree on the rows not yet covered.

    Learnt figures
    --------------
    `measures()` has `NumRules`. `model.rules` has, by rule, the `labels` that they predict, the
    `weights` of the rows that they cover and their `errors`; `conditions(n)` gives those of one.

    References
    ----------
    Frank and Witten (1998), Generating Accurate Rule Sets Without Global Optimization. ICML.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import PART
    >>> fitted = PART().fit(load_dataset("iris"))
    >>> fitted.measures()["NumRules"]
    3
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    reduced_error_pruning: Annotated[
        bool, Option("-R", "Refused: pruning on held-out rows, which fails in WEKA too.")
    ] = False
    unpruned: Unpruned = False
    binary_splits: BinarySplits = False
    no_cut_penalty: NoCutPenalty = False
    keep_midpoints: KeepMidpoints = False
    folds: Folds = DEFAULT_FOLDS
    holdout_seed: Annotated[
        int, Option("-Q", "Accepted for WEKA's scripts; it only serves -R.", shown=holds_out)
    ] = 1
    confidence: ConfidenceLevel = DEFAULT_CONFIDENCE
    min_weight: MinWeight = 2

    def __post_init__(self) -> None:
        if self.reduced_error_pruning:
            raise OptionError("PART has no -R; it fails in WEKA 3.9.7 too. Drop it, or use J48 -R.")
        check_pruning(self)

    def build(self, data: Dataset, *, in_weka_order: bool) -> DecisionList:
        if self.holdout_seed != 1:
            warn("PART's -Q has no effect.")
        confidence = None if self.unpruned else pruning_confidence(self)
        covering = Covering(
            data, split_settings(self), confidence, self.keep_midpoints, in_weka_order
        )
        rules = []
        while covering.rows_left:
            rules.append(covering.next_rule())
        return DecisionList(rules=RuleList.of(rules), full_thresholds=self.binary_splits)

    def shown_weights(self, model: DecisionList) -> tuple[Floats, Floats]:
        return model.rules.weights, model.rules.errors
