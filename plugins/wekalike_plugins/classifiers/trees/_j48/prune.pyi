from wekalike_plugins.classifiers.trees._j48.working_tree import WorkingTree
from wekalike_plugins.common.c45.settings import Confidence

def prune_by_estimate(tree: WorkingTree, confidence: Confidence, raises: bool) -> None: ...
