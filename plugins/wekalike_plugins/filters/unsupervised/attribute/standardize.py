"""Scaling numbers to z-scores."""

import numpy as np

from wekalike.plugin import Dataset, Filter
from wekalike_plugins.common.options import IncludeClass
from wekalike_plugins.common.totals import means_and_variances
from wekalike_plugins.filters._scaling import Scaling


class Standardize(Filter):
    """Gives each numeric attribute a mean of 0 and a standard deviation of 1.

    Both are measured on the first batch, by weight. A constant attribute is only centred.
    Dates become numeric.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import Standardize
    >>> fitted, scores = Standardize().fit(wekalike.load_dataset("iris"))
    >>> scores.x[0].round(2).tolist()
    [-0.9, 1.03, -1.34, -1.31]
    """

    fills_in_zeros = True

    include_class: IncludeClass = False

    def train(self, data: Dataset) -> Scaling:
        means, variances = means_and_variances(data.cells, data.weights)
        spreads = np.where(variances > 0, np.sqrt(variances), 1)
        return Scaling.of_numbers(data.header, self.include_class, shifts=means, spreads=spreads)
