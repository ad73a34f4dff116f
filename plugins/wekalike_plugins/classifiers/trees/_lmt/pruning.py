"""Growing the main tree, and cutting it back as far as cross-validation advises."""

import numpy as np

from wekalike.plugin import Dataset, parallel_map
from wekalike.plugin.evaluation import Split
from wekalike_plugins.classifiers.trees._lmt._weakest_link import CostComplexityPruner
from wekalike_plugins.classifiers.trees._lmt.growing import LogisticNode, LogisticTreeGrower
from wekalike_plugins.common.logit_boost.booster import inner_splits


def pruned_tree(data: Dataset, grower: LogisticTreeGrower) -> list[LogisticNode]:
    """The nodes, depth first. Those that were cut have lost their test; their subtrees remain."""
    rows = np.arange(len(data))
    splits = inner_splits(data, rows)
    nodes, *fold_trees = parallel_map(
        lambda split: grower.grow(*split), [Split(rows, rows[:0]), *splits], progress=True
    )
    pruner = CostComplexityPruner(nodes)
    alphas, _ = pruner.path()
    candidates = np.sqrt(alphas[:-1] * alphas[1:])
    costs = np.zeros(len(candidates))
    for fold_tree, split in zip(fold_trees, splits, strict=True):
        fold_alphas, errors = CostComplexityPruner(fold_tree).path()
        first_above = np.searchsorted(np.maximum.accumulate(fold_alphas), candidates, side="right")
        costs += errors[np.minimum(first_above, len(errors)) - 1] / len(split.test)
    last_cheapest = np.flatnonzero(costs == costs.min())[-1]
    for node in np.flatnonzero(pruner.prune(candidates[last_cheapest])):
        nodes[node].test = None
    return nodes
