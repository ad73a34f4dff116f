from wekalike_plugins.common.c45.training_set import TrainingSet

class Partitioner:
    def __init__(self, training: TrainingSet) -> None: ...
