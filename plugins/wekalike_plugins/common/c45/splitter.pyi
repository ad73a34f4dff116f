from wekalike_plugins.common.c45.settings import SplitSettings
from wekalike_plugins.common.c45.training_set import TrainingSet
from wekalike_plugins.common.c45.workspace import Workspace

class GainRatioSplitter(Workspace):
    def __init__(self, training: TrainingSet, settings: SplitSettings, capacity: int) -> None: ...
