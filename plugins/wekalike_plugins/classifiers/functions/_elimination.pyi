from wekalike.plugin import Floats

def factor_rows(rows: Floats) -> bool:
    """Turn a matrix's first rows into those of its factor. False if it has none."""

def substitute_rows(lower: Floats, rows: Floats) -> None:
    """Replace `rows` with the solution of `lower @ solution = rows`."""
