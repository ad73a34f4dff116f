from wekalike.plugin import Floats, Ints

def column_ranges(cells: Floats, rows: Ints, sources: Ints, labels: Ints) -> tuple[Floats, Floats]:
    """The least and greatest known value of each column; +inf and -inf if there is none."""

def write_inputs(
    cells: Floats,
    rows: Ints,
    sources: Ints,
    labels: Ints,
    centres: Floats,
    scales: Floats,
    inputs: Floats,
) -> None:
    """Fill `inputs`, which has a row for each of `rows`, with the scaled columns."""
