from wekalike.plugin import Array, Floats, Ints, SparseCells

TILE_ROWS: int

def nearest(
    training: Floats | SparseCells,
    training_count: int,
    queries: Floats | SparseCells,
    nominal: Array,
    ranges: Floats,
    *,
    scales: bool,
    squares: bool,
    wanted: int,
    skip_identical: bool,
    first_own_row: int,
) -> tuple[Ints, Ints, Floats]:
    """Where each query's neighbours start, their rows, and their sums, ascending.

    Both sets of cells are sparse, or else `training` is shaped (tile, column, TILE_ROWS).
    `ranges` holds each column's lowest value and then its highest; a query widens it for itself.
    With a `first_own_row` of 0 or more, the queries are the training rows from there on, and none
    is its own neighbour.
    """
