"""Ordered lists of rules, which PART and JRip both learn."""

from wekalike_plugins.classifiers.rules._rule_list.rule_list import Condition, Rule, RuleList

__all__ = ["Condition", "Rule", "RuleList"]
