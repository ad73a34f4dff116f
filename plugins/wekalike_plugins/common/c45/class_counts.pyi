from wekalike_plugins.common.c45.workspace import Workspace

class ClassCounts(Workspace):
    def __init__(self, class_count: int) -> None: ...
