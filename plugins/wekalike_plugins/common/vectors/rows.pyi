from wekalike.plugin import Floats, Ints

def weighted_sums(by_column: Floats, weights: Floats, starts: Floats) -> Floats:
    """`starts[:, None] + weights @ by_column`, added in column order, for a multiple of 8 rows."""

def gather_columns(cells: Floats, rows: Ints, columns: Ints, by_column: Floats) -> None:
    """Write those cells, transposed, to the start of each row of `by_column`."""
