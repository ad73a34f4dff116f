from wekalike.plugin import Ints
from wekalike_plugins.classifiers.trees._j48.working_tree import WorkingTree

def prune_by_reduced_error(tree: WorkingTree, held_out_rows: Ints) -> None: ...
