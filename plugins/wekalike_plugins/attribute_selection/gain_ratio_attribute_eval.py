"""The gain ratio."""

from wekalike_plugins.attribute_selection._counts import CountEvaluator
from wekalike_plugins.attribute_selection._tables import Measure


class GainRatioAttributeEval(CountEvaluator):
    """Scores each attribute by its information gain over its own entropy.

    Numeric attributes are first cut into bins by supervised Discretize.
    """

    title = "Gain Ratio feature evaluator"
    measure = Measure.GAIN_RATIO
