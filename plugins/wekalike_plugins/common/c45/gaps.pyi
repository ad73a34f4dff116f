from wekalike.plugin import Floats
from wekalike_plugins.common.c45.sample import Sample

def least_gaps(sample: Sample, usual: float = 1e-5) -> Floats: ...
