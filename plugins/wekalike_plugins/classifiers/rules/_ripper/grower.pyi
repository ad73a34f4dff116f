from wekalike.plugin import Ints
from wekalike_plugins.classifiers.rules._ripper.bounds import Bounds
from wekalike_plugins.classifiers.trees._c45.sample import Sample

class Grower:
    def __init__(self, sample: Sample, least_weight: float) -> None: ...
    def grow(self, rule: Bounds, rows: Ints, positive: int) -> Bounds: ...
