# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.attribute_selection.cfs_subset_eval import CfsSubsetEval
from wekalike_plugins.attribute_selection.gain_ratio_attribute_eval import GainRatioAttributeEval
from wekalike_plugins.attribute_selection.info_gain_attribute_eval import InfoGainAttributeEval
from wekalike_plugins.attribute_selection.relief_f_attribute_eval import ReliefFAttributeEval
from wekalike_plugins.attribute_selection.symmetrical_uncert_attribute_eval import SymmetricalUncertAttributeEval
from wekalike_plugins.attribute_selection.wrapper_subset_eval import WrapperSubsetEval

__all__ = [
    "CfsSubsetEval",
    "GainRatioAttributeEval",
    "InfoGainAttributeEval",
    "ReliefFAttributeEval",
    "SymmetricalUncertAttributeEval",
    "WrapperSubsetEval",
]
