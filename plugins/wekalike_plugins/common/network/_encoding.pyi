from wekalike.plugin import Array, Floats, Int32s, Ints

def encode_numbers(
    cells: Floats,
    rows: Ints,
    columns: Ints,
    offsets: Floats,
    factors: Floats,
    fills: Floats,
    bound: float,
) -> Array:
    """(cell - offset) * factor in float32, the fill where that is NaN, and within +-bound."""

def encode_labels(cells: Floats, rows: Ints, columns: Ints, first_inputs: Ints) -> Int32s:
    """The column's first input plus the label's index, or -1 if it is missing."""

def encode_positions(
    cells: Floats, rows: Ints, columns: Ints, fills: Floats, starts: Ints, knots: Floats
) -> Array:
    """Where each cell, or its fill, lies among its column's knots: from 0 to the last's index."""

def encode_gaps(cells: Floats, rows: Ints, columns: Ints, first_input: int) -> Int32s:
    """`first_input` plus the column's place if the cell is missing, and otherwise -1."""

def summarise_columns(cells: Floats, weights: Floats) -> Floats:
    """Rows of lows, highs, means and variances, the last two as if the range were 0 to 1."""
