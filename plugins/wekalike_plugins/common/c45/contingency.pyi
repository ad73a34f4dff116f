from wekalike_plugins.common.c45.partitioner import Partitioner
from wekalike_plugins.common.c45.training_set import TrainingSet

class ContingencyTable:
    def __init__(self, training: TrainingSet, partitioner: Partitioner) -> None: ...
