"""Pearson's chi-squared statistic."""

from wekalike.plugin import Header
from wekalike_plugins.attribute_selection._tables import Measure
from wekalike_plugins.attribute_selection.info_gain_attribute_eval import InfoGainAttributeEval


class ChiSquaredAttributeEval(InfoGainAttributeEval):
    """Scores each attribute by the chi-squared statistic of its table against the class.

    Numeric attributes are first cut into bins by supervised Discretize.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import ChiSquaredAttributeEval
    >>> from wekalike.searches import Ranker
    >>> Ranker(count=2).select(ChiSquaredAttributeEval(), wekalike.load_dataset("iris")).names
    ['petallength', 'petalwidth']
    """

    title = "Chi-squared Ranking Filter"
    measure = Measure.CHI_SQUARED

    def describe(self, header: Header) -> str:
        return super().describe(header).replace("separate", "seperate")  # So WEKA spells it.
