from wekalike.plugin import Array, Ints
from wekalike_plugins.common.network.encoding import Inputs

class RowGroup:
    def __init__(self, inputs: Inputs) -> None: ...
    def distances_from(self, row: int) -> Array:
        """The squared distance to every row."""
    def nearest(self, count: int) -> Ints:
        """Each row's `count` (1 or more) nearest others, nearest first; earlier rows win ties."""
