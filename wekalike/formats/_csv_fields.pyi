from collections.abc import Iterable

from wekalike.formats._scanner import Scanner

class Fields(Scanner):
    def __init__(
        self, blocks: Iterable[bytes], name: str, separator: str, quotes: str, missing: str = "?"
    ) -> None: ...
    def record(self, width: int = 0) -> tuple[int, list[str]] | None: ...
    def skip_to(self, line: int) -> None: ...
