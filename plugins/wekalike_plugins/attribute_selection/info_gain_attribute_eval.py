"""Information gain."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Array, Attribute, Dataset, Floats, Header, Option
from wekalike_plugins.attribute_selection._counts import CountEvaluator, SeparateMissing
from wekalike_plugins.attribute_selection._tables import Measure
from wekalike_plugins.common.recoding import recode, replace_attributes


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
        return _binarized(data) if self.binarize else super().as_labels(data)

    def describe(self, header: Header) -> str:
        binarized = "\tNumeric attributes are just binarized\n" if self.binarize else ""
        return super().describe(header) + binarized


def _binarized(data: Dataset) -> Dataset:
    attributes = data.header.attributes
    numeric = np.array([attribute.is_numeric for attribute in attributes])
    replacements = {
        column: [Attribute.nominal(attributes[column].name, ("0", "1"))]
        for column in np.flatnonzero(numeric).tolist()
    }

    def convert(values: Floats, columns: Array) -> Floats:
        return np.where(numeric[columns] & ~np.isnan(values), values != 0, values)

    return recode(data, replace_attributes(data.header, replacements)[0], convert)
