from wekalike_plugins.common.c45.training_set import TrainingSet

class Thresholds:
    def __init__(
        self, training: TrainingSet, keeps_midpoints: bool, after_search: bool = False
    ) -> None: ...
