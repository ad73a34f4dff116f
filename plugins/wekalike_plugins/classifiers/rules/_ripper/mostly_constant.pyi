from wekalike_plugins.common.c45.training_set import TrainingSet

class MostlyConstantColumns:
    def __init__(self, training: TrainingSet) -> None: ...
