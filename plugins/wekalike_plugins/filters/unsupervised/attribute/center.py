"""Subtracting the mean."""

import numpy as np

from wekalike.plugin import Dataset, Filter
from wekalike_plugins.common.options import IncludeClass
from wekalike_plugins.common.totals import means_and_variances
from wekalike_plugins.filters._scaling import Scaling


class Center(Filter):
    """Gives each numeric attribute a mean of 0.

    The mean is that of the first batch, by weight. Dates become numeric.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import Center
    >>> fitted, centred = Center().fit(wekalike.load_dataset("iris"))
    >>> centred.x[0].round(2).tolist()
    [-0.74, 0.45, -2.36, -1.0]
    """

    fills_in_zeros = True

    include_class: IncludeClass = False

    def train(self, data: Dataset) -> Scaling:
        means, _ = means_and_variances(data.cells, data.weights)
        spreads = np.ones(len(means))
        return Scaling.of_numbers(data.header, self.include_class, shifts=means, spreads=spreads)
