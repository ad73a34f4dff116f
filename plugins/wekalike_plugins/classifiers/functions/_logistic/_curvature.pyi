from wekalike.plugin import Floats

NEGLIGIBLE: float
"""The root of the machine precision."""

class Curvature:
    def __init__(self, size: int) -> None:
        """Starts as the identity."""

    def solve(self, target: Floats) -> Floats: ...
    def add(self, scale: float, vector: Floats) -> None:
        """Add `scale` times the vector's outer product with itself."""
