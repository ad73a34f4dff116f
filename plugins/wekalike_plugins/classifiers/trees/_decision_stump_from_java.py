"""A DecisionStump that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, header_of, options_of
from wekalike_plugins.classifiers.trees.decision_stump import DecisionStump, StumpModel
from wekalike_plugins.common.tree.from_java import refuse_fallback


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    refuse_fallback(saved)
    model = StumpModel(
        attribute=saved["m_AttIndex"],
        threshold=saved["m_SplitPoint"],
        outcomes=np.array(saved["m_Distribution"], float),
    )
    scheme = DecisionStump(**options_of(saved))
    return Fitted(scheme=scheme, header=header_of(saved["m_Instances"]), model=model)
