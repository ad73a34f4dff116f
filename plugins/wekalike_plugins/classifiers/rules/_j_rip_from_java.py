"""JRip's rules, as WEKA saved them."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, attribute_of, header_of, options_of
from wekalike_plugins.classifiers.rules._rule_list import Condition, Rule, RuleList
from wekalike_plugins.classifiers.rules.j_rip import JRip, RipperRules
from wekalike_plugins.common.tree import NodeKind

_COVERED, _FALSE_POSITIVE = 0, 4  # places among a rule's statistics


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    options = options_of(
        saved,
        folds="m_Folds",
        min_weight="m_MinNo",
        passes="m_Optimizations",
        shuffle_seed="m_Seed",
    )
    options["trace"] = options.pop("debug")  # JRip's own field, set by -D, hides the common one.
    scheme = JRip(
        **options,
        no_error_check=not saved["m_CheckErr"],
        unpruned=not saved["m_UsePruning"],
    )
    header = header_of(saved["m_Filter"]["m_InputFormat"])
    # A rule numbers the classes by their frequency, and its probabilities do not.
    by_frequency = [header.classes.index(each) for each in attribute_of(saved["m_Class"]).labels]
    statistics = [each for group in saved["m_RulesetStats"] for each in group["m_SimpleStats"]]
    rules = []
    for rule, shares, counts in zip(
        saved["m_Ruleset"], saved["m_Distributions"], statistics, strict=True
    ):
        label = by_frequency[int(rule["m_Consequent"])]
        classes = np.flatnonzero(shares > 0).tolist()
        rules.append(
            Rule(
                [_condition(each, header) for each in rule["m_Antds"] or ()],
                classes=classes or [label],
                probabilities=shares[classes].tolist() or [1],
                label=label,
                weight=counts[_COVERED],
                errors=counts[_FALSE_POSITIVE],
            )
        )
    return Fitted(scheme=scheme, header=header, model=RipperRules(rules=RuleList.of(rules)))


def _condition(saved: JavaObject, header: Header) -> Condition:
    position, value = saved["att"]["m_Index"], saved["value"]
    if header.attributes[position].is_nominal:
        return Condition(NodeKind.ONE_LABEL, position, value, branch=0)
    kind, branch = (NodeKind.BELOW, 1) if value else (NodeKind.AT_MOST, 0)
    return Condition(kind, position, saved["splitPoint"], branch)
