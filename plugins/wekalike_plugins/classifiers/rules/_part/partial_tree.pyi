from wekalike_plugins.common.c45.router import Router
from wekalike_plugins.common.c45.rules import Confidence, SplitRules
from wekalike_plugins.common.c45.sample import Sample

class PartialTree:
    def __init__(
        self, sample: Sample, router: Router, rules: SplitRules, confidence: Confidence | None
    ) -> None: ...
