from wekalike_plugins.common.c45.training_set import TrainingSet
from wekalike_plugins.common.c45.workspace import Workspace

class Partitioner(Workspace):
    def __init__(self, training: TrainingSet) -> None: ...
