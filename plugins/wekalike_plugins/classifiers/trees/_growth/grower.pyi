from wekalike.plugin import Dataset, Floats, Ints, Random
from wekalike_plugins.common.tree.builder import TreeBuilder

class Grower:
    builder: TreeBuilder
    roots: list[int]
    def __init__(
        self,
        data: Dataset,
        *,
        min_weight: float,
        variance_share: float,
        max_depth: int,
        starts: Ints | None = None,
        randoms: list[Random] | None = None,
        draws: int = 0,
        ties_by_draw: bool = False,
    ) -> None: ...
    def split_totals(self) -> Floats: ...
    def node_spreads(self) -> Floats | None: ...
