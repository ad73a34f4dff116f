from wekalike.plugin import Array, Floats, Ints, SparseCells

TILE_ROWS: int

class Scanner:
    """Holds the training rows, dense or sparse, and takes queries in the same form."""

    def __init__(
        self,
        count: int,
        nominal: Array,
        ranges: Floats,
        *,
        scales: bool,
        power: float,
        skip_identical: bool,
    ) -> None:
        """`ranges` holds each column's lowest value and then its highest."""

    def hold_sparse(self, cells: SparseCells) -> None: ...
    def hold_dense(self, order: Ints, cells: Floats, scaled: Floats, boxes: Floats | None) -> None:
        """`order` names the rows tile by tile, to whole tiles. `boxes` is their k-d tree."""

    def nearest(
        self, queries: Floats | SparseCells, wanted: int, left_out: Ints | None
    ) -> tuple[Ints, Ints, Floats]:
        """Where each query's neighbours start, their rows, and their sums, ascending."""
