from wekalike.plugin import Array, Floats, Ints

def count_tables(
    labels: Array, parents: Ints, stride: int, cells: Ints, weights: Floats, tables: Floats
) -> None:
    """Add each row to each table, at its cell plus `stride` times its label of that parent."""
