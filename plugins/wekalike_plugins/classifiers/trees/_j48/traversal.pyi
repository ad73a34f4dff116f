from wekalike_plugins.classifiers.trees._j48.working_tree import WorkingTree
from wekalike_plugins.common.c45.workspace import Workspace

class Traversal(Workspace):
    def __init__(self, tree: WorkingTree) -> None: ...
