import enum
from collections.abc import Iterable

from wekalike.formats._scanner import Scanner

class Shape(enum.IntEnum):
    POINT = 1
    COMMA = 2
    DOUBTFUL_POINT = 4
    DOUBTFUL_COMMA = 8
    GROUPED_WITH_POINT = 16
    GROUPED_WITH_COMMA = 32

class Fields(Scanner):
    def __init__(
        self, blocks: Iterable[bytes], name: str, separator: str, quotes: str, missing: str = "?"
    ) -> None: ...
    def record(self, width: int = 0) -> tuple[int, list[str]] | None: ...
    def skip_to(self, line: int) -> None: ...

class Column:
    is_text: bool
    has_numbers: bool
    has_number_words: bool
    has_needless_quotes: bool
    has_standard_texts: bool
    has_long_number: bool
    shapes: dict[Shape, tuple[int, str]]
    lines: list[int]
    def __init__(self, is_text: bool, keeps_needless_quotes: bool) -> None: ...
    @property
    def texts(self) -> list[str]: ...

class Rows:
    cells: bytearray
    columns: list[Column]
    last_line: int
    def __init__(
        self, fields: Fields, names: list[str], columns: list[Column], spare: int
    ) -> None: ...
    def read(self, keep_empty_rows: bool = False) -> None: ...
