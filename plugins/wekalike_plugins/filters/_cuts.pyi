from wekalike.plugin import Array, Floats, Ints

def assign_bins(values: Floats, columns: Ints, binned: Array, starts: Ints, cuts: Floats) -> Floats:
    """Replace each known value of a `binned` column by the number of its cuts that lie below it.

    Column j has the rising cuts from `starts[j]` to `starts[j + 1]`.
    """

def equal_frequency_cuts(
    values: Floats, weights: Floats, remaining: float, target: float, most_cuts: float
) -> Floats:
    """Cut rising values, which weigh `remaining` in all, into bins of about `target`."""

class EntropySplitter:
    def __init__(self, classes: int, counts_boundaries: bool, uses_kononenko: bool) -> None: ...
    def cuts(self, values: Floats, labels: Ints, weights: Floats, sizes: Ints) -> Floats:
        """The rising cuts of rising values. Each entry stands for `sizes` equal rows."""
