"""Information gain."""

from typing import Annotated

from wekalike.plugin import Dataset, Header, Option
from wekalike_plugins.attribute_selection._counts import CountEvaluator, SeparateMissing
from wekalike_plugins.attribute_selection._tables import Measure
from wekalike_plugins.filters.unsupervised.attribute.numeric_to_binary import NumericToBinary


class InfoGainAttributeEval(CountEvaluator):
    """Scores each attribute by the bits of class entropy that knowing it removes.

    Numeric attributes are first cut into bins by supervised Discretize.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import InfoGainAttributeEval
    >>> from wekalike.searches import Ranker
    >>> Ranker(count=2).select(InfoGainAttributeEval(), wekalike.load_dataset("iris")).names
    ['petallength', 'petalwidth']
    """

    title = "Information Gain Ranking Filter"
    measure = Measure.INFORMATION_GAIN

    separate_missing: SeparateMissing = False
    binarize: Annotated[
        bool, Option("-B", "Reduce numbers to zero or not zero, in place of bins.")
    ] = False

    def as_labels(self, data: Dataset) -> Dataset:
        if self.binarize:
            return NumericToBinary().train(data).transform(data)
        return super().as_labels(data)

    def describe(self, header: Header) -> str:
        binarized = "\tNumeric attributes are just binarized\n" if self.binarize else ""
        return super().describe(header) + binarized
