from wekalike.plugin import Floats, SparseCells

def descend(
    cells: SparseCells,
    targets: Floats,
    decays: Floats,
    slopes: Floats,
    intercept: float,
    *,
    loss: int,
    rate: float,
    epsilon: float,
    epochs: int,
) -> float:
    """Change `slopes` in place and return the intercept. Each row's decay multiplies the slopes."""
