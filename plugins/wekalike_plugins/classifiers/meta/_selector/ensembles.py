"""The four ensembles to choose among, with WEKA's defaults."""

from wekalike.plugin import Classifier
from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1
from wekalike_plugins.classifiers.meta.bagging import Bagging
from wekalike_plugins.classifiers.meta.random_sub_space import RandomSubSpace
from wekalike_plugins.classifiers.trees.j48 import J48
from wekalike_plugins.classifiers.trees.random_forest import RandomForest

FOREST, BAGGING, BOOSTING, SUBSPACE = "RandomForest", "Bagging", "AdaBoostM1", "RandomSubSpace"
ENSEMBLES = (FOREST, BAGGING, BOOSTING, SUBSPACE)
"""A tie goes to the earlier one."""
FULL_SIZE = 96


def ensembles(trees: int, seed: int) -> dict[str, Classifier]:
    """By name, in the order of `ENSEMBLES`."""
    return {
        FOREST: RandomForest(iterations=trees, seed=seed),
        BAGGING: Bagging(iterations=trees, seed=seed, base=J48()),
        BOOSTING: AdaBoostM1(iterations=trees, seed=seed, base=J48()),
        SUBSPACE: RandomSubSpace(iterations=trees, seed=seed, base=J48()),
    }
