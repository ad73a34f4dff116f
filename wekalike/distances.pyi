# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.euclidean_distance import EuclideanDistance
from wekalike_plugins.core.manhattan_distance import ManhattanDistance

__all__ = [
    "EuclideanDistance",
    "ManhattanDistance",
]
