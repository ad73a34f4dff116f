from wekalike.plugin import Array, Floats

def substitute(by_column: Floats, is_nominal: Array, table: Floats, limit: float) -> None:
    """Replace labels by their entries in the column's row of `table`, and NaN by its last."""
