from wekalike.plugin import Bools, Floats, Ints

class Points:
    count: int

    def __init__(
        self, cells: Floats, columns: Ints, nominal: Bools, scaling: Floats, squares: bool
    ) -> None:
        """`scaling` has four rows: offsets, divisors, and the lows and highs after scaling."""

    def nearest(self, cells: Floats, divisor: float = 0) -> tuple[Ints, Floats]:
        """For each row, the first nearest of these unscaled rows, and the sum of differences.

        With a `divisor`, two tie if the roots of their sums over it do.
        """
