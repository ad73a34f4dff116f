from collections.abc import Callable

from wekalike.arrays import Array, Floats
from wekalike.data import SparseCells

class LineWriter:
    def __init__(
        self,
        columns: list[tuple[bytes, ...] | Callable[[float], bytes] | None],
        decimals: int | list[int | None] | None,
        separator: bytes,
        missing: bytes,
    ) -> None: ...
    def dense_lines(self, cells: Floats, weights: Floats) -> bytes: ...
    def sparse_lines(self, cells: SparseCells, weights: Floats, is_pooled: Array) -> bytes: ...
