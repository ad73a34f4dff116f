from wekalike_plugins.classifiers.trees._j48.working_tree import WorkingTree

class Traversal:
    def __init__(self, tree: WorkingTree) -> None: ...
