from wekalike_plugins.classifiers.trees._c45.workspace import Workspace

class Tally(Workspace):
    def __init__(self, class_count: int) -> None: ...
