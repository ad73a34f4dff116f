from wekalike.arrays import Floats, Ints
from wekalike.java.random import Random

def gather_by_class(row_classes: Ints) -> Ints:
    """Group rows by class with WEKA's exchanges, which are not a stable sort."""

class AliasTable:
    """Walker's method of drawing rows by weight."""

    def __init__(self, weights: Floats, total: float) -> None: ...
    def draw_rows(self, size: int, random: Random) -> Ints: ...
    def count_draws(self, size: int, randoms: list[Random]) -> tuple[Ints, Floats, Ints]:
        """The rows of `draw_rows`, once each and in order, and how often each came.

        Each generator draws a bag. The third array says where each starts, and the last ends.
        """
