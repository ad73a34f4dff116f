from wekalike_plugins.common.c45.rules import SplitRules
from wekalike_plugins.common.c45.sample import Sample
from wekalike_plugins.common.c45.workspace import Workspace

class Chooser(Workspace):
    def __init__(self, sample: Sample, rules: SplitRules, capacity: int) -> None: ...
