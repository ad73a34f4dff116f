from wekalike.plugin import Floats

def aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """Zeros that start on a boundary of the widest vector."""

def padded(count: int) -> int:
    """The next count that fills whole vectors, and at least one."""
