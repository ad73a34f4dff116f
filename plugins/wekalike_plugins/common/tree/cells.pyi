from wekalike.plugin import Dataset

class Cells:
    def __init__(self, data: Dataset) -> None: ...
