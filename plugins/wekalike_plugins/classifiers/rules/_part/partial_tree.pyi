from wekalike_plugins.common.c45.partitioner import Partitioner
from wekalike_plugins.common.c45.settings import Confidence, SplitSettings
from wekalike_plugins.common.c45.training_set import TrainingSet

class PartialTree:
    def __init__(
        self,
        training: TrainingSet,
        partitioner: Partitioner,
        settings: SplitSettings,
        confidence: Confidence | None,
    ) -> None: ...
