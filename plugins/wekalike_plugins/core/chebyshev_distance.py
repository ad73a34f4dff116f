"""The maximum norm."""

import math

from wekalike_plugins.common.neighbours.lp_distance import LpDistance


class ChebyshevDistance(LpDistance):
    """The greatest of the attributes' absolute differences."""

    @property
    def power(self) -> float:
        return math.inf
