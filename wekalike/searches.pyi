# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.attribute_selection.best_first import BestFirst
from wekalike_plugins.attribute_selection.greedy_stepwise import GreedyStepwise
from wekalike_plugins.attribute_selection.ranker import Ranker

__all__ = [
    "BestFirst",
    "GreedyStepwise",
    "Ranker",
]
