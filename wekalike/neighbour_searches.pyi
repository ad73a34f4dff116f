# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.neighboursearch.ball_tree import BallTree
from wekalike_plugins.core.neighboursearch.kd_tree import KDTree
from wekalike_plugins.core.neighboursearch.linear_nn_search import LinearNNSearch

__all__ = [
    "BallTree",
    "KDTree",
    "LinearNNSearch",
]
