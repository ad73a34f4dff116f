"""The p-norm."""

from typing import Annotated

from wekalike.plugin import Option
from wekalike_plugins.common.neighbours.lp_distance import LpDistance


class MinkowskiDistance(LpDistance):
    """The p-th root of the sum of the attributes' absolute differences, each to the power p."""

    order: Annotated[float, Option("-P", "The p: 1 is Manhattan and 2 Euclidean.", above=0)] = 2.0

    @property
    def power(self) -> float:
        return self.order
