from wekalike.plugin import Dataset, Floats, Int32s

def best_stump(data: Dataset, sorts: Int32s | None = None) -> tuple[int, float, Floats]:
    """`sorts`, by attribute and row, starts as -1. Later calls on the same rows reuse it."""
