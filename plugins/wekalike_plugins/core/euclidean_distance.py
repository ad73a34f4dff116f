"""The straight-line distance."""

from wekalike_plugins.common.neighbours.lp_distance import LpDistance


class EuclideanDistance(LpDistance):
    """The root of the summed squares of the attributes' differences."""

    @property
    def power(self) -> float:
        return 2
