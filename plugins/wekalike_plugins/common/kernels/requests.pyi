from wekalike_plugins.common.kernels.formula import Formula
from wekalike_plugins.common.kernels.products import Rows

class CachedKernel:
    """Kernel values among training rows, for a solver. `solver_inputs` gives the arguments."""

    def __init__(self, rows: Rows, formula: Formula, buckets: int) -> None: ...
    def counts(self) -> tuple[int, int]:
        """The evaluations and the cache's hits that WEKA would report."""
