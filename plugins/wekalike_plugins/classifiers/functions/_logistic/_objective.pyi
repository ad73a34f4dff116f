from wekalike.plugin import Array, Floats, Ints

class Objective:
    """A point holds a coefficient per column of `cells` for each class but the last, flattened."""

    def __init__(
        self, cells: Floats, labels: Ints, weights: Floats, classes: int, ridge: float
    ) -> None:
        """The first column of `cells` is all ones, and its coefficients are not penalised."""

    def value(self, point: Floats) -> float: ...
    def gradient(self) -> Floats:
        """The gradient at the point last given to `value`."""

def probabilities(cells: Floats, coefficients: Floats, allowed: Array) -> Floats:
    """`coefficients` has a row for each class but the last: the intercept, then the slopes.

    Only the classes that are `allowed`, a byte for each, share the probability.
    """
