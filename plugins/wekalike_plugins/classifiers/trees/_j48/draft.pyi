from wekalike.plugin import Dataset, Ints

class Draft:
    def __init__(self, data: Dataset, growing_rows: Ints | None = None) -> None: ...

class Pending:
    def __init__(self, draft: Draft, root_rows: Ints | None) -> None: ...
