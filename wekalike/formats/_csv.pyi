import enum
from collections.abc import Container, Iterable

from wekalike.formats._scanner import Scanner

class Shape(enum.IntEnum):
    POINT = 1
    COMMA = 2
    DOUBTFUL_POINT = 4
    DOUBTFUL_COMMA = 8
    GROUPED_WITH_POINT = 16
    GROUPED_WITH_COMMA = 32

class Fields(Scanner):
    def __init__(self, blocks: Iterable[bytes], name: str, separator: str, quotes: str) -> None: ...
    def record(self) -> tuple[int, list[str]] | None: ...

class Column:
    is_text: bool
    has_numbers: bool
    has_number_words: bool
    shapes: dict[Shape, tuple[int, str]]
    lines: list[int]
    @property
    def texts(self) -> list[str]: ...

class Rows:
    cells: bytearray
    columns: list[Column]
    last_line: int
    def __init__(
        self,
        fields: Fields,
        names: list[str],
        text_columns: Container[int],
        missing: str,
        spare: int,
    ) -> None: ...
    def read(self, keep_empty_rows: bool = False) -> None: ...
