from wekalike_plugins.classifiers.trees._c45.sample import Sample

class LopsidedColumns:
    def __init__(self, sample: Sample) -> None: ...
