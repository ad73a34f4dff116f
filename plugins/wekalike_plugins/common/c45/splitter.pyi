from wekalike_plugins.common.c45.settings import SplitSettings
from wekalike_plugins.common.c45.training_set import TrainingSet

class GainRatioSplitter:
    def __init__(self, training: TrainingSet, settings: SplitSettings, capacity: int) -> None: ...
