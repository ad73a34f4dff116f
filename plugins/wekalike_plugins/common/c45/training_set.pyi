from wekalike.plugin import Bools, Dataset, Floats
from wekalike_plugins.common.c45.workspace import Workspace

class TrainingSet(Workspace):
    data: Dataset
    def __init__(self, data: Dataset) -> None: ...

class SubsetStack: ...

def zero_signs(cells: Floats) -> Bools: ...
