from wekalike.plugin import Bools, Floats, Ints

def blank_moments(features: int, classes: int) -> Floats: ...

class Observer:
    """Updates `counts` and `moments` in place."""

    def __init__(
        self, starts: Ints, origins: Floats, units: Floats, counts: Floats, moments: Floats
    ) -> None: ...
    def observe(self, x: Floats, rows: Ints, labels: Ints, weights: Floats) -> None:
        """`labels` and `weights` are those of the `rows`."""

    def candidates(
        self, tally: Floats, order: Ints, uses_gini: bool, least_share: float
    ) -> tuple[float, Floats, Floats]:
        """The merit of not splitting, and by feature the best merit and cut, or NaN for none."""

    def sides_at(self, feature: int, cut: float) -> tuple[Floats, Bools]:
        """The class weights to the left and to the right, and which classes reach there."""
