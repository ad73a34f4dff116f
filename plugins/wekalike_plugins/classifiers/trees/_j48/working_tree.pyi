from wekalike.plugin import Dataset, Ints

class WorkingTree:
    def __init__(self, data: Dataset, growing_rows: Ints | None = None) -> None: ...

class NodeStack:
    def __init__(self, tree: WorkingTree, root_rows: Ints | None) -> None: ...
