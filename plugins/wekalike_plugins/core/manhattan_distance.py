"""The city-block distance."""

from wekalike_plugins.common.neighbours.lp_distance import LpDistance


class ManhattanDistance(LpDistance):
    """The sum of the attributes' absolute differences."""

    @property
    def power(self) -> float:
        return 1
