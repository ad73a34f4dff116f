"""A LinearRegression that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.classifiers.functions._regression.analysis import RegressionAnalysis
from wekalike_plugins.classifiers.functions._regression.least_squares import coefficient_noise
from wekalike_plugins.classifiers.functions.linear_regression import (
    LinearRegression,
    LinearRegressionModel,
)
from wekalike_plugins.common.from_java import preparation_of


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if saved.get("m_isZeroR"):
        raise saved.not_covered("that was trained on one row")
    scheme = LinearRegression(
        **options_of(
            saved,
            selection="m_AttributeSelection",
            ridge="m_Ridge",
            minimal="m_Minimal",
            additional_stats="m_outputAdditionalStats",
            use_qr="m_useQRDecomposition",
        ),
        keep_collinear=not saved["m_EliminateColinearAttributes"],
    )
    preparation = preparation_of(saved, "m_TransformFilter", "m_MissingFilter")
    coefficients, analysis = saved["m_Coefficients"], None
    if scheme.additional_stats:
        analysis = RegressionAnalysis(
            standard_errors=saved["m_StdErrorOfCoef"],
            rows=saved["m_df"] + len(coefficients),
            r_squared=saved["m_RSquared"],
        )
    model = LinearRegressionModel(
        preparation=preparation,
        columns=np.flatnonzero(np.delete(saved["m_SelectedAttributes"], saved["m_ClassIndex"])),
        slopes=coefficients[:-1],
        intercept=float(coefficients[-1]),
        analysis=analysis,
        brief=scheme.minimal,
        decimal_places=scheme.decimal_places,
        noise=None if scheme.minimal else _noise(saved),
    )
    return Fitted(scheme=scheme, header=preparation.steps[0].header, model=model)


def _noise(saved: JavaObject) -> Floats:
    columns = np.setdiff1d(np.flatnonzero(saved["m_SelectedAttributes"]), saved["m_ClassIndex"])
    means, deviations = saved["m_Means"][columns], saved["m_StdDevs"][columns]
    return coefficient_noise(
        saved["m_Coefficients"][:-1], means, deviations, saved["m_ClassStdDev"]
    )
