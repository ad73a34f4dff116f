"""A Logistic that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.classifiers.functions.logistic import (
    NEGLIGIBLE_LOG_ODDS,
    Logistic,
    RidgeLogisticModel,
)
from wekalike_plugins.common.from_java import preparation_of
from wekalike_plugins.common.preparation import Preparation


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
        noise=_noise(preparation, saved["m_ReplaceMissingValues"]["m_ModesAndMeans"]),
    )
    return Fitted(scheme=scheme, header=preparation.steps[0].header, model=model)


def _noise(preparation: Preparation, means: Floats) -> Floats:
    """WEKA saves no deviations, so a large mean alone shows that a small slope matters."""
    header = preparation.steps[0].header
    by_name = {
        each.name: mean
        for each, mean in zip(header.attributes, means, strict=True)
        if each.is_numeric
    }
    sizes = [by_name.get(each.name, 0) for each in preparation.output(header).features]
    noise: Floats = NEGLIGIBLE_LOG_ODDS / np.fmax(np.abs([0, *sizes]), 1)
    return noise
