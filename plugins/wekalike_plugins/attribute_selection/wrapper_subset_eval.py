"""Judging sets of attributes by a classifier's cross-validation."""

from wekalike.plugin import SubsetEvaluator
from wekalike_plugins.attribute_selection._by_classifier import CrossValidatingEvaluator


class WrapperSubsetEval(CrossValidatingEvaluator, SubsetEvaluator):
    """Scores a set of attributes by cross-validating a classifier on it.

    References
    ----------
    Kohavi and John (1997), Wrappers for Feature Subset Selection, Artificial Intelligence 97.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import WrapperSubsetEval
    >>> iris = wekalike.load_dataset("iris")
    >>> wekalike.searches.GreedyStepwise().select(WrapperSubsetEval(classifier="J48"), iris).names
    ['petalwidth']
    """
