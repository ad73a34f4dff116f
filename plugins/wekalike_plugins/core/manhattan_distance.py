"""The city-block distance."""

from wekalike_plugins.core._distance import DistanceFunction


class ManhattanDistance(DistanceFunction):
    """The sum of the attributes' absolute differences."""

    squares = False
