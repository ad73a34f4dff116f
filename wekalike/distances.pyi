# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.chebyshev_distance import ChebyshevDistance
from wekalike_plugins.core.euclidean_distance import EuclideanDistance
from wekalike_plugins.core.manhattan_distance import ManhattanDistance
from wekalike_plugins.core.minkowski_distance import MinkowskiDistance

__all__ = [
    "ChebyshevDistance",
    "EuclideanDistance",
    "ManhattanDistance",
    "MinkowskiDistance",
]
