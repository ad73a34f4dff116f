from wekalike.plugin import Floats, Ints
from wekalike_plugins.common.kernels.formula import Formula
from wekalike_plugins.common.kernels.products import Rows

class Solver:
    def __init__(
        self,
        rows: Rows,
        signs: Floats,
        costs: Floats,
        formula: Formula,
        cache_buckets: int,
        tolerance: float,
        epsilon: float,
    ) -> None:
        """Each row has a sign, -1 or 1, and a cost that bounds its alpha. Both signs occur."""

    def solve(self) -> None: ...
    def threshold(self) -> float: ...
    def linear_weights(self) -> Floats:
        """Only for a linear formula."""

    def support_vectors(self) -> tuple[Ints, Floats]:
        """Only for the others: places in `rows`, newest first, and their multipliers."""

    def cache_counts(self) -> tuple[int, int]:
        """The kernel evaluations and cache hits that WEKA would have had."""
