"""A ZeroR that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, options_of, required_header
from wekalike_plugins.classifiers.rules.zero_r import ConstantModel, ZeroR


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    shares = saved["m_Counts"]
    model = ConstantModel(
        prediction=np.array([saved["m_ClassValue"]]) if shares is None else shares
    )
    return Fitted(
        scheme=ZeroR(**options_of(saved)), header=required_header(saved, header), model=model
    )
