"""A SimpleLogistic that WEKA saved."""

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, converted, options_of
from wekalike_plugins.classifiers.functions.simple_logistic import (
    SimpleLogistic,
    SimpleLogisticModel,
)
from wekalike_plugins.common.logit_boost.from_java import boosted_lines


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    options = options_of(
        saved,
        rounds="m_numBoostingIterations",
        absolute_error="m_errorOnProbabilities",
        max_rounds="m_maxBoostingIterations",
        patience="m_heuristicStop",
        weight_trim="m_weightTrimBeta",
        use_aic="m_useAIC",
    )
    scheme = SimpleLogistic(**options, use_training_error=not saved["m_useCrossValidation"])
    filler, boosted = converted(saved["m_ReplaceMissingValues"], None), saved["m_boostedModel"]
    model = SimpleLogisticModel(
        filler=filler.model,
        lines=boosted_lines(boosted, filler.header),
        rounds=boosted["m_numRegressions"],
        decimal_places=scheme.decimal_places,
    )
    return Fitted(scheme=scheme, header=filler.header, model=model)
