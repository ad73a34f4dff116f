from collections.abc import Sequence

from wekalike.plugin import Bools, Floats
from wekalike_plugins.classifiers.trees._lmt.growing import LogisticNode

class CostComplexityPruner:
    """A link's alpha is the training error that it saves, per leaf that it adds."""

    def __init__(self, nodes: Sequence[LogisticNode]) -> None: ...
    def path(self) -> tuple[Floats, Floats]:
        """Cut back to the root. Return the alphas and the errors on the test rows after each cut.

        Both begin with the whole tree, at alpha 0. The alphas end with an extra 1, and may fall.
        """
    def prune(self, alpha: float) -> Bools:
        """Undo the path, then cut the links up to `alpha`. Say which nodes are not split."""
