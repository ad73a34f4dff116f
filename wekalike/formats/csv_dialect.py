"""What a user can say about how a CSV file is written."""

import re
from dataclasses import dataclass, field

from wekalike.errors import OptionError
from wekalike.formats.source import checked_header_line, default_header_line


@dataclass(frozen=True)
class CsvDialect:
    """How a CSV file separates, quotes and heads its fields."""

    separator: str | None = None
    """None takes it from the file's first rows."""
    quotes: str = "\"'"
    missing: str = "?"
    header_line: int | None = field(default_factory=default_header_line)
    """The line that names the columns, or 0 if none does. None takes it from the first rows."""
    keep_empty_rows: bool = False

    def __post_init__(self) -> None:
        checked_header_line(self.header_line)
        marks = self.quotes + (self.separator or "")
        is_one = self.separator is None or len(self.separator) == 1
        if (
            not is_one
            or len(set(marks)) < len(marks)
            or re.search(r"[^\0-\x7f]|[\w.+\-\n\r]", marks)
        ):
            raise OptionError(
                "The separator and each quote must be one ASCII character, all different, "
                f"and none that numbers or words are made of: {marks!r} will not do."
            )

    @property
    def has_header(self) -> bool:
        return self.header_line != 0
