from wekalike.plugin import Array, Floats, Int32s, Ints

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
    """Multiply each row by the table's, for each row of `entries` (-1: none), within range."""

def word_scores(starts: Ints, words: Int32s, counts: Floats, log_shares: Floats) -> Floats:
    """The product of sparse rows of counts and a table with a row per word."""
