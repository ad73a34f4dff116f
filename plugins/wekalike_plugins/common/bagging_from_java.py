"""The options and out-of-bag estimates of a Bagging or a RandomForest that WEKA saved."""

import math
from types import SimpleNamespace
from typing import Any

import numpy as np

from wekalike.plugin.evaluation import ReportStyle, summary_text
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike.plugin.java import divide, num


def bagging_options(saved: JavaObject) -> dict[str, Any]:
    return options_of(
        saved,
        bag_percent="m_BagSizePercent",
        out_of_bag="m_CalcOutOfBag",
        store_out_of_bag="m_StoreOutOfBagPredictions",
        out_of_bag_information="m_OutputOutOfBagComplexityStatistics",
        print_members="m_printClassifiers",
        seed="m_Seed",
        slots="m_numExecutionSlots",
        iterations="m_NumIterations",
    )


def out_of_bag_fields(saved: JavaObject) -> dict[str, Any]:
    """Those of the model, if there are estimates."""
    if not saved["m_CalcOutOfBag"]:
        return {}
    if "m_OutOfBagError" in saved:  # All that 3.6 keeps.
        error = saved["m_OutOfBagError"]
        summary = f"Out of bag error: {num(error, 4)}\n"
    else:
        result = _statistics(saved["m_OutOfBagEvaluationObject"])
        style = ReportStyle(information=saved["m_OutputOutOfBagComplexityStatistics"])
        summary = summary_text(result, style)
        error_rate = divide(result.incorrect, result.total_weight)
        error = error_rate if result.is_nominal else result.mean_absolute_error
    return {"out_of_bag_summary": summary, "out_of_bag_error": error}


def _statistics(sums: JavaObject) -> Any:
    """What a summary reads from an evaluation. WEKA keeps the sums, and not the rows."""
    weight, is_nominal = sums["m_WithClass"], sums["m_ClassIsNominal"]
    classified = weight - sums["m_Unclassified"]
    mean_absolute = divide(sums["m_SumAbsErr"], classified)
    mean_squared = divide(sums["m_SumSqrErr"], classified)
    prior_absolute = divide(sums["m_SumPriorAbsErr"], weight)
    prior_squared = divide(sums["m_SumPriorSqrErr"], weight)
    return SimpleNamespace(
        is_nominal=is_nominal,
        total_weight=weight,
        classified=classified,
        unclassified=sums["m_Unclassified"],
        ignored=sums["m_MissingClass"],
        correct=sums["m_Correct"],
        incorrect=sums["m_Incorrect"],
        percent=lambda part: divide(100 * part, weight),
        kappa=_kappa(sums) if is_nominal else math.nan,
        correlation=math.nan if is_nominal else _correlation(sums, classified),
        class_range=sums["m_MaxTarget"] - sums["m_MinTarget"],
        mean_absolute_error=mean_absolute,
        root_mean_squared_error=math.sqrt(mean_squared),
        has_priors=not sums["m_NoPriors"],
        relative_absolute_error=divide(100 * mean_absolute, prior_absolute),
        root_relative_squared_error=100 * math.sqrt(divide(mean_squared, prior_squared)),
        has_densities=sums["m_ComplexityStatisticsAvailable"],
        information_score=sums["m_SumKBInfo"],
        relative_information_score=divide(100 * sums["m_SumKBInfo"], sums["m_SumPriorEntropy"]),
        prior_entropy=sums["m_SumPriorEntropy"],
        scheme_entropy=sums["m_SumSchemeEntropy"],
    )


def _kappa(sums: JavaObject) -> float:
    matrix = np.array(sums["m_ConfusionMatrix"])
    chance = divide(matrix.sum(axis=0) @ matrix.sum(axis=1), matrix.sum() ** 2)
    return (divide(matrix.trace(), matrix.sum()) - chance) / (1 - chance) if chance < 1 else 1.0


def _correlation(sums: JavaObject, weight: float) -> float:
    actual, predicted = sums["m_SumClass"], sums["m_SumPredicted"]
    product = (sums["m_SumSqrClass"] - divide(actual**2, weight)) * (
        sums["m_SumSqrPredicted"] - divide(predicted**2, weight)
    )
    covariance = sums["m_SumClassPredicted"] - divide(actual * predicted, weight)
    return float(covariance / math.sqrt(product)) if product > 0 else 0.0
