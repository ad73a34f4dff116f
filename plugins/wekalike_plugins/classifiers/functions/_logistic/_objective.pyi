from wekalike.plugin import Array, Floats, Ints

class Objective:
    """A point holds an intercept and the slopes for each class but the last, flattened."""

    def __init__(
        self, columns: Floats, labels: Ints, weights: Floats, classes: int, ridge: float
    ) -> None:
        """`columns` has a row per attribute. The intercepts are not penalised."""

    def value(self, point: Floats) -> float: ...
    def gradient(self) -> Floats:
        """The gradient at the point last given to `value`."""

def probabilities(scores: Floats, allowed: Array, result: Floats) -> None:
    """Fill `result` from `scores`, which has a row for each class but the last.

    Only the classes that are `allowed`, a byte for each, share the probability.
    """
