"""The base of associators, and the rules that they find."""

from wekalike.kinds.associator import METRICS, AssociationModel, Associator, Rules, rule_metric

__all__ = ["METRICS", "AssociationModel", "Associator", "Rules", "rule_metric"]
