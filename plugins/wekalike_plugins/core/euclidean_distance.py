"""The straight-line distance."""

from wekalike_plugins.core._distance import DistanceFunction


class EuclideanDistance(DistanceFunction):
    """The root of the summed squares of the attributes' differences."""

    squares = True
