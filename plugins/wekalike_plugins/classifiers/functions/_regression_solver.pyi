from wekalike.plugin import Floats, Ints
from wekalike_plugins.common.kernels.requests import CachedKernel

class RegressionSolver:
    """`costs` bound the rows' coefficients. Errors within `tube` of the targets are free."""

    def __init__(
        self,
        kernel: CachedKernel,
        targets: Floats,
        costs: Floats,
        tolerance: float,
        least_step: float,
        tube: float,
    ) -> None: ...
    def solve(self, sweeps_free_rows: bool) -> tuple[Ints, Floats, float]:
        """The support vectors' rows and coefficients, in the order of summing, and the offset."""
