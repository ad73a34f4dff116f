"""`wekalike advise`: which model suits a data set."""

from wekalike.apps.advisor.advice import Advice, advise
from wekalike_plugins.classifiers.meta.ensemble_selector import meta_attributes

__all__ = ["Advice", "advise", "meta_attributes"]
