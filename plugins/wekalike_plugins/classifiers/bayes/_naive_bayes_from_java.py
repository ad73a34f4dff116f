"""A NaiveBayes that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
from wekalike.plugin.from_java import JavaObject, converted, header_of, options_of
from wekalike_plugins.classifiers.bayes._estimates import (
    KernelEstimates,
    LabelCounts,
    NormalEstimates,
    NumberEstimates,
)
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel


def convert(
    saved: JavaObject, header: Header | None, kind: type[NaiveBayes] = NaiveBayes
) -> Fitted:
    scheme = kind(
        **options_of(
            saved,
            kernel_density="m_UseKernelEstimator",
            discretize="m_UseDiscretization",
            list_layout="m_displayModelInOldFormat",
        )
    )
    discretizer = converted(saved["m_Disc"], None) if scheme.discretize else None
    inner, prior = header_of(saved["m_Instances"]), saved["m_ClassDistribution"]
    pairs = list(zip(inner.features, saved["m_Distributions"], strict=True))
    nominal = [by_class for feature, by_class in pairs if feature.is_nominal]
    numeric = [by_class for feature, by_class in pairs if not feature.is_nominal]
    classes = len(inner.classes)
    model = NaiveBayesModel(
        class_counts=prior["m_Counts"],
        class_total=prior["m_SumOfCounts"],
        labels=_labels(nominal, classes),
        numbers=_numbers(numeric, classes, scheme.kernel_density),
        discretizer=discretizer,
        listed=scheme.list_layout,
        pools=True,
    )
    return Fitted(scheme=scheme, header=discretizer.header if discretizer else inner, model=model)


def _table(estimators: list[list[JavaObject]], field: str, classes: int) -> Floats:
    """Attribute by class."""
    values = [[each[field] for each in by_class] for by_class in estimators]
    return np.array(values, dtype=np.float64).reshape(len(estimators), classes)


def _labels(estimators: list[list[JavaObject]], classes: int) -> LabelCounts:
    counts = [np.column_stack([each["m_Counts"] for each in by_class]) for by_class in estimators]
    return LabelCounts(
        starts=np.cumsum([0, *map(len, counts)]),
        counts=np.concatenate([np.empty((0, classes)), *counts]),
        totals=_table(estimators, "m_SumOfCounts", classes),
    )


def _numbers(
    estimators: list[list[JavaObject]], classes: int, has_kernels: bool
) -> NumberEstimates:
    precisions = _table(estimators, "m_Precision", classes)[:, 0].copy()
    totals = _table(estimators, "m_SumOfWeights", classes)
    if not has_kernels:
        return NormalEstimates(
            precisions=precisions,
            totals=totals,
            sums=_table(estimators, "m_SumOfValues", classes),
            squares=_table(estimators, "m_SumOfValuesSq", classes),
        )
    mixtures = [each for by_class in estimators for each in by_class]
    centres, weights = (
        [each[field][: each["m_NumValues"]] for each in mixtures]
        for field in ("m_Values", "m_Weights")
    )
    return KernelEstimates(
        precisions=precisions,
        totals=totals,
        starts=np.cumsum([0, *map(len, centres)]),
        centres=np.concatenate([np.empty(0), *centres]),
        weights=np.concatenate([np.empty(0), *weights]),
        weighted=_table(estimators, "m_AllWeightsOne", classes) == 0,
    )
