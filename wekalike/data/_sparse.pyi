from wekalike.arrays import Floats, Int32s, Ints
from wekalike.data.sparse import SparseCells

def gather(cells: SparseCells, sources: Ints, new_starts: Ints) -> tuple[Int32s, Floats]:
    """The columns and values of new rows, each copied from the entries at its source."""

def transpose(cells: SparseCells) -> tuple[Ints, Int32s, Floats]: ...
def merge(ours: SparseCells, theirs: SparseCells, their_offset: int) -> tuple[Ints, Int32s, Floats]:
    """The entries of both, row by row in column order. The offset moves `theirs` to the right."""
