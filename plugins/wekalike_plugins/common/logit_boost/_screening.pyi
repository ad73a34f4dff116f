from wekalike_plugins.common.logit_boost._scoring import Sample

class Screen:
    def __init__(self, sample: Sample) -> None: ...
