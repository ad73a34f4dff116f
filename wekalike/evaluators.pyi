# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.attribute_selection.cfs_subset_eval import CfsSubsetEval
from wekalike_plugins.attribute_selection.chi_squared_attribute_eval import ChiSquaredAttributeEval
from wekalike_plugins.attribute_selection.classifier_attribute_eval import ClassifierAttributeEval
from wekalike_plugins.attribute_selection.classifier_subset_eval import ClassifierSubsetEval
from wekalike_plugins.attribute_selection.correlation_attribute_eval import CorrelationAttributeEval
from wekalike_plugins.attribute_selection.gain_ratio_attribute_eval import GainRatioAttributeEval
from wekalike_plugins.attribute_selection.info_gain_attribute_eval import InfoGainAttributeEval
from wekalike_plugins.attribute_selection.one_r_attribute_eval import OneRAttributeEval
from wekalike_plugins.attribute_selection.principal_components import PrincipalComponents
from wekalike_plugins.attribute_selection.relief_f_attribute_eval import ReliefFAttributeEval
from wekalike_plugins.attribute_selection.symmetrical_uncert_attribute_eval import SymmetricalUncertAttributeEval
from wekalike_plugins.attribute_selection.wrapper_subset_eval import WrapperSubsetEval

__all__ = [
    "CfsSubsetEval",
    "ChiSquaredAttributeEval",
    "ClassifierAttributeEval",
    "ClassifierSubsetEval",
    "CorrelationAttributeEval",
    "GainRatioAttributeEval",
    "InfoGainAttributeEval",
    "OneRAttributeEval",
    "PrincipalComponents",
    "ReliefFAttributeEval",
    "SymmetricalUncertAttributeEval",
    "WrapperSubsetEval",
]
