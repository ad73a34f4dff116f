from wekalike_plugins.common.c45.sample import Sample

class LopsidedColumns:
    def __init__(self, sample: Sample) -> None: ...
