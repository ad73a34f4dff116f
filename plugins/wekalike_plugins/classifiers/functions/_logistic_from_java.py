"""A Logistic that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.classifiers.functions.logistic import Logistic, RidgeLogisticModel
from wekalike_plugins.common.from_java import preparation_of


def scheme_of(saved: JavaObject) -> Logistic:
    return Logistic(
        **options_of(
            saved,
            conjugate_gradients="m_useConjugateGradientDescent",
            unstandardized="m_doNotStandardizeAttributes",
            ridge="m_Ridge",
            max_iterations="m_MaxIts",
        )
    )


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    scheme = scheme_of(saved)
    preparation = preparation_of(
        saved, "m_ReplaceMissingValues", "m_AttFilter", "m_NominalToBinary"
    )
    model = RidgeLogisticModel(
        preparation=preparation,
        coefficients=np.column_stack(saved["m_Par"]),
        ridge=scheme.ridge,
        decimal_places=scheme.decimal_places,
    )
    return Fitted(scheme=scheme, header=preparation.steps[0].header, model=model)
