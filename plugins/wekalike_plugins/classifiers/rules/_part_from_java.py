"""A PART decision list that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, header_of
from wekalike.plugin.java import about_equal
from wekalike_plugins.classifiers.rules._rule_list import Condition, Rule, RuleList
from wekalike_plugins.classifiers.rules.part import PART, DecisionList
from wekalike_plugins.common.c45.from_java import Counts, c45_options, split_test


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if saved["m_reducedErrorPruning"]:
        raise saved.not_covered("with -R")
    scheme, roots = PART(**c45_options(saved)), saved["m_root"]["theRules"]
    header = header_of(roots[0]["m_train"])
    rules = RuleList.of([_rule(root, header) for root in roots])
    model = DecisionList(rules=rules, full_thresholds=scheme.binary_splits)
    return Fitted(scheme=scheme, header=header, model=model)


def _rule(node: JavaObject, header: Header) -> Rule:
    """The path through a partial tree to the leaf that was chosen."""
    conditions, counts, seen = [], Counts(node), set()
    shown = counts.shown(0)
    while not node["m_isLeaf"]:
        if node in seen:
            raise ValueError("a rule has no end")
        seen.add(node)
        test, branch = split_test(node["m_localModel"], header), node["indeX"]
        conditions.append(Condition(*test, branch, counts.shares[branch]))
        shown, node = counts.shown(branch), node["m_sons"][branch]
        counts = Counts(node)
    classes = [] if about_equal(counts.total, 0) else np.flatnonzero(counts.by_class).tolist()
    return Rule(conditions, classes, (counts.by_class[classes] / counts.total).tolist(), *shown)
