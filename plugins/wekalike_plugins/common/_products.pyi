from wekalike.plugin import Floats, SparseCells

def add_product(result: Floats, left: Floats, right: Floats, upper: bool) -> None:
    """Add `left @ right` to `result`, or with `upper` at least to its upper triangle."""

def add_sparse_product(result: Floats, left: SparseCells, right: Floats) -> None:
    """Add `left @ right` to `result`."""
