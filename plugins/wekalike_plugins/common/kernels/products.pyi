from wekalike.plugin import Floats, Ints, SparseCells
from wekalike_plugins.common.kernels.formula import Formula

class Rows:
    """The `chosen` rows of the cells, numbered from 0. A `gram` replaces their dot products."""

    def __init__(self, cells: SparseCells, chosen: Ints, gram: Floats | None = None) -> None: ...

class FormulaValues:
    """Called with some rows, gives their kernel values with each row of `z`."""

    def __init__(self, formula: Formula, z: SparseCells) -> None: ...
    def __call__(self, x: SparseCells, chosen: Ints) -> Floats: ...
