from wekalike_plugins.common.c45.training_set import TrainingSet

class Presorter:
    def __init__(self, training: TrainingSet, capacity: int) -> None: ...
