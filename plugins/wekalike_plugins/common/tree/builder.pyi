from collections.abc import Sequence

from wekalike.plugin import Ints
from wekalike_plugins.common.tree.tree import Tree

class TreeBuilder:
    def origins(self, roots: Sequence[int] = (0,)) -> Ints: ...
    def finish(self, roots: Sequence[int] = (0,), keeps_neighbours: bool = True) -> Tree: ...
