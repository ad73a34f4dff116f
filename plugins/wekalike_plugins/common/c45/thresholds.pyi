from wekalike_plugins.common.c45.sample import Sample

class Thresholds:
    def __init__(
        self, sample: Sample, keeps_midpoints: bool, after_rating: bool = False
    ) -> None: ...
