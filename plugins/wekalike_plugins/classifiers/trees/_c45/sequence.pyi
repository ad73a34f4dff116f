from wekalike_plugins.classifiers.trees._c45.sample import Sample
from wekalike_plugins.classifiers.trees._c45.workspace import Workspace

class Sequencer(Workspace):
    def __init__(self, sample: Sample, capacity: int) -> None: ...
