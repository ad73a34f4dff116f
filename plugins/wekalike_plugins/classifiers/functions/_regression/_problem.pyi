from wekalike.plugin import Floats, Ints

class Problem:
    """`cells` has two or more rows of known numbers, with the class last."""

    def __init__(self, cells: Floats, weights: Floats, ridge: float) -> None: ...
    def moments(self) -> tuple[Floats, Floats]:
        """The mean and the standard deviation of each column."""

    def chosen_fit(
        self, keeps_collinear: bool, prunes: bool, greedy: bool
    ) -> tuple[Ints, Floats, float, float]:
        """The columns, their slopes, the intercept and the weighted squared error."""

class ProblemByQr(Problem): ...

def solve(upper: Floats, target: Floats) -> Floats | None:
    """Solve a symmetric system, overwriting its upper triangle. None if it is singular."""
