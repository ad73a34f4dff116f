from wekalike.plugin import Floats, Ints, SparseCells
from wekalike_plugins.classifiers.functions.support_vector._kernel import Formula

class Solver:
    def __init__(
        self,
        cells: SparseCells,
        rows: Ints,
        signs: Floats,
        bounds: Floats,
        formula: Formula,
        cache_buckets: int,
        tolerance: float,
        epsilon: float,
    ) -> None:
        """Each of the `rows` has a sign, -1 or 1, and a bound on its alpha. Both signs occur."""

    def solve(self) -> None: ...
    def threshold(self) -> float: ...
    def linear_weights(self) -> Floats:
        """Only for a linear formula."""

    def support_vectors(self) -> tuple[Ints, Floats]:
        """Only for the others: places in `rows`, newest first, and their multipliers."""

    def cache_counts(self) -> tuple[int, int]:
        """The kernel evaluations and cache hits that WEKA would have had."""
