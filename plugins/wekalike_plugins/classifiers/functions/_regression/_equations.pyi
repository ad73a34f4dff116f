from wekalike.plugin import Floats, Ints

def cross_products(cells: Floats) -> Floats:
    """The upper triangle of the columns' dot products."""

def solve(upper: Floats, target: Floats) -> Floats | None:
    """Solve a symmetric system, overwriting its upper triangle. None if it is singular."""

def predictions(by_column: Floats, columns: Ints, slopes: Floats, intercept: float) -> Floats:
    """`by_column` has a row per attribute, and `columns` says which of them the slopes go with."""
