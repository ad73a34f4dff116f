"""The gain ratio."""

from wekalike_plugins.attribute_selection._counts import CountEvaluator
from wekalike_plugins.attribute_selection._tables import Measure


class GainRatioAttributeEval(CountEvaluator):
    """Scores each attribute by its information gain over its own entropy.

    Numeric attributes are first cut into bins by supervised Discretize.

    References
    ----------
    Quinlan (1986), Induction of Decision Trees, Machine Learning 1.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import GainRatioAttributeEval
    >>> from wekalike.searches import Ranker
    >>> Ranker(count=2).select(GainRatioAttributeEval(), wekalike.load_dataset("iris")).names
    ['petalwidth', 'petallength']
    """

    title = "Gain Ratio feature evaluator"
    measure = Measure.GAIN_RATIO
