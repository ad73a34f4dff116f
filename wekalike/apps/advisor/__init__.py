"""Around EnsembleSelector: advice on a data set, and the study that grows the meta-tree."""

from wekalike.apps.advisor.advice import Advice, advise
from wekalike_plugins.classifiers.meta._selector.attributes import meta_attributes

__all__ = ["Advice", "advise", "meta_attributes"]
