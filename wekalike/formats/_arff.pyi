import enum
from collections.abc import Callable

from wekalike.data import Header
from wekalike.formats._scanner import Scanner, TextTable

class Token(enum.IntEnum):
    WORD = 0
    QUOTED = 1
    OPEN = 2
    CLOSE = 3
    LINE_END = 4
    FILE_END = 5

class Tokens(Scanner):
    def next(self) -> tuple[Token, str]: ...
    def peek_line(self) -> bytes: ...
    def skip(self, size: int) -> None: ...
    def next_line(self) -> None: ...

class Rows:
    dense_cells: bytearray
    sparse_columns: bytearray
    sparse_values: bytearray
    sparse_lengths: bytearray
    weights: bytearray
    is_sparse: bytearray
    tables: list[TextTable | None]
    def __init__(
        self, tokens: Tokens, header: Header, converters: dict[int, Callable[[str], float]]
    ) -> None: ...
    def read(self) -> None: ...

def read_braced_weight(tokens: Tokens) -> float: ...
