from wekalike.plugin import Floats, Ints, SparseCells
from wekalike_plugins.common.kernels.formula import Formula

class Rows:
    """The `chosen` rows of the cells, numbered from 0. A `gram` replaces their dot products."""

    def __init__(self, cells: SparseCells, chosen: Ints, gram: Floats | None = None) -> None: ...

def formula_matrix(formula: Formula, x: SparseCells, z: SparseCells) -> Floats:
    """The kernel's value for each row of `x` and each row of `z`."""
