from wekalike.plugin import Floats, Ints

def distinct_steps(steps: Floats) -> tuple[Ints, Floats, Ints]:
    """How many distinct values each row has, all of those in turn, and each cell's place there.

    The place of NaN is -1. Values whose hashes collide may be listed more than once.
    """

def add_moments(
    cells: Ints, steps: Floats, weights: Floats, totals: Floats, sums: Floats, squares: Floats
) -> None:
    """Add each known step that has weight to its cell of the three flat tables, row by row."""
