from wekalike.plugin import Dataset

class RankedColumns:
    width: int
    most_ranks: int
    def __init__(self, data: Dataset, all_values: bool = True) -> None: ...
