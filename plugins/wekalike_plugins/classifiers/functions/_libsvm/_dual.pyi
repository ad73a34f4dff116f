from wekalike.plugin import Floats, Random, SparseCells

def solve_dual(
    cells: SparseCells,
    signs: Floats,
    costs: Floats,
    squared_loss: bool,
    tolerance: float,
    random: Random,
) -> tuple[Floats, bool]:
    """The weights, and whether they converged within 1000 passes."""
