"""Proportional k-interval discretization."""

import math
from typing import Annotated

from wekalike.plugin import (
    Option,
    warn,
)
from wekalike_plugins.common.options import (
    InvertColumns,
)
from wekalike_plugins.filters._bins import (
    Binary,
    Numbered,
)
from wekalike_plugins.filters.unsupervised.attribute.discretize import Discretize

_IGNORED = "Accepted for WEKA's scripts; the data decides the number of bins."


class PKIDiscretize(Discretize):
    """Cuts numeric attributes into bins of equal weight: the square root of the rows in number.

    References
    ----------
    Yang and Webb (2001), Proportional k-Interval Discretization for Naive-Bayes Classifiers.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import PKIDiscretize
    >>> len(PKIDiscretize().fit(wekalike.load_dataset("iris"))[1].header.attributes[0].labels)
    12
    """

    binary: Binary = False
    numbered: Numbered = False
    equal_frequency: Annotated[bool, Option("-F", "The bins have equal weight in any case.")] = (
        False
    )
    find_bins: Annotated[bool, Option("-O", _IGNORED)] = False
    invert: InvertColumns = False
    bins: Annotated[int, Option("-B", _IGNORED)] = 0

    def __post_init__(self) -> None:
        if self.bins or self.find_bins:
            warn("PKIDiscretize -B and -O have no effect. Use Discretize -F to choose the bins.")
        vars(self).update(equal_frequency=True, find_bins=False, bins=0)

    def bin_count(self, weight: float) -> int:
        return max(int(math.sqrt(weight)), 1)
