from wekalike.plugin import Array, Floats, Ints, SparseCells

class Densities:
    """Of each numeric attribute and class, classes innermost.

    With `starts` and `weights`, each is a mixture of kernels at ascending centres. Without them,
    it is one normal distribution about its centre.
    """

    def __init__(
        self,
        precisions: Floats,
        totals: Floats,
        deviations: Floats,
        centres: Floats,
        starts: Ints | None = None,
        weights: Floats | None = None,
    ) -> None: ...
    def factors(self, places: Ints, values: Floats, powers: Floats, has_rows: Array) -> Floats:
        """Numbers in the ratio of each value's densities, `raised` to its power."""

def raised(table: Floats, powers: Floats) -> Floats:
    """Raise each row to its power and to WEKA's floor, in place."""

def multiply_in(products: Floats, table: Floats, entries: Ints) -> None:
    """Multiply each row by its entry of the table (-1: none), keeping it within range."""

def word_scores(cells: SparseCells, log_shares: Floats) -> Floats:
    """The product of the counts and a table with a row per word."""
