from wekalike_plugins.common.c45.sample import Sample
from wekalike_plugins.common.c45.workspace import Workspace

class Sequencer(Workspace):
    def __init__(self, sample: Sample, capacity: int) -> None: ...
