from wekalike.plugin import Array, Floats, Ints

class Concepts:
    """Rows, and where the statistics of each of their attributes start."""

    merges: int
    splits: int

    def __init__(self, cells: Floats, starts: Ints, nominal: Array, acuity: float) -> None: ...
    def grow(self, cutoff: float) -> tuple[Ints, Ints, Floats]:
        """Insert the rows. Return each concept's parent, size and statistics, depth first."""

    def assign(self, children: Ints, firsts: Ints, sizes: Ints, statistics: Floats) -> Ints:
        """The concept that each row reaches. Node i has `children[firsts[i] : firsts[i + 1]]`."""
