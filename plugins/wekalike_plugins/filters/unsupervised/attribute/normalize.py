"""Scaling numbers to a range."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Filter, Option
from wekalike_plugins.common.options import IncludeClass
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.filters._scaling import Scaling


class Normalize(Filter):
    """Scales each numeric attribute to run from 0 to 1, or over another range.

    The ends are those of the first batch, so later values may fall outside. A constant attribute
    becomes 0 or, if the range does not hold 0, its start. Dates become numeric.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import Normalize
    >>> fitted, scaled = Normalize().fit(wekalike.load_dataset("iris"))
    >>> scaled.x[0].round(2).tolist()
    [0.22, 0.62, 0.07, 0.04]
    """

    fills_in_zeros = True

    scale: Annotated[float, Option("-S", "The length of the range.")] = 1.0
    translation: Annotated[float, Option("-T", "Where the range starts.")] = 0.0
    include_class: IncludeClass = False

    def train(self, data: Dataset) -> Scaling:
        least, greatest = column_ranges(data)
        varies = least < greatest
        ends = self.translation, self.translation + self.scale
        constant = 0 if min(ends) <= 0 <= max(ends) else self.translation
        with np.errstate(all="ignore"):
            spreads = greatest - least
        return Scaling.of_numbers(
            data.header,
            self.include_class,
            shifts=np.where(varies, least, 0),
            spreads=np.where(varies, spreads, 1),
            factors=np.where(varies, self.scale, 0),
            offsets=np.where(varies, self.translation, constant),
        )
