import enum

from wekalike.formats._csv_fields import Fields

class Shape(enum.IntEnum):
    POINT = 1
    COMMA = 2
    DOUBTFUL_POINT = 4
    DOUBTFUL_COMMA = 8
    GROUPED_WITH_POINT = 16
    GROUPED_WITH_COMMA = 32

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
