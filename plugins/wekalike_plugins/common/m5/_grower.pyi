from wekalike.plugin import Array, Floats, Int32s, Ints

class Grower:
    """`cells` has the class last. Column c has `ranks[c]`, into `values` from `starts[c]` on.

    A cut needs neighbours at least `least_gaps[c]` apart, and must gain `least_margin` more than
    that of any earlier column.
    """

    def __init__(
        self,
        cells: Floats,
        ranks: Array,
        values: Floats,
        starts: Ints,
        least_gaps: Floats,
        *,
        least_rows: float,
        least_margin: float,
        prunes: bool,
        is_constant: bool,
    ) -> None: ...
    def grow(
        self, rows: Array
    ) -> tuple[Int32s, Floats, Floats, Int32s, Int32s, Floats, Floats, float, Int32s]:
        """The fields of a `GrownTree`."""
