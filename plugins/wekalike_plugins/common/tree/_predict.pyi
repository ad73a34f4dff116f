from collections.abc import Sequence

from wekalike.plugin import Dataset, Floats, Ints
from wekalike_plugins.common.tree.tree import PredictionRule, Tree

def add_distributions(
    trees: Sequence[tuple[Tree, Sequence[int]]], data: Dataset, rule: PredictionRule, totals: Floats
) -> None:
    """Add those of each tree in turn. `trees` pairs arrays with the roots that they hold."""

def labels(tree: Tree, data: Dataset, rule: PredictionRule) -> Floats: ...
def reached(tree: Tree, data: Dataset) -> Ints: ...
