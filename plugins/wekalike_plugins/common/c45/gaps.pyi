from wekalike.plugin import Floats
from wekalike_plugins.common.c45.training_set import TrainingSet

def least_gaps(training: TrainingSet, usual: float = 1e-5) -> Floats: ...
