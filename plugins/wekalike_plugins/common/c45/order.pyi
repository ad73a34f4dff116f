from wekalike_plugins.common.c45.training_set import TrainingSet
from wekalike_plugins.common.c45.workspace import Workspace

class RowSorter(Workspace):
    def __init__(self, training: TrainingSet, capacity: int) -> None: ...
