"""Symmetrical uncertainty."""

from wekalike_plugins.attribute_selection._counts import CountEvaluator
from wekalike_plugins.attribute_selection._tables import Measure


class SymmetricalUncertAttributeEval(CountEvaluator):
    """Scores each attribute by its information gain over the mean of its and the class's entropy.

    Numeric attributes are first cut into bins by supervised Discretize.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import SymmetricalUncertAttributeEval
    >>> iris = wekalike.load_dataset("iris")
    >>> wekalike.searches.Ranker(count=2).select(SymmetricalUncertAttributeEval(), iris).names
    ['petalwidth', 'petallength']
    """

    title = "Symmetrical Uncertainty Ranking Filter"
    measure = Measure.SYMMETRICAL_UNCERTAINTY
