from wekalike.plugin import Floats

def apply_sigmoid(sums: Floats) -> None:
    """In place. It is exactly 0 below -45."""
