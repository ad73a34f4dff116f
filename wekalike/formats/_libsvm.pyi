from wekalike.formats._scanner import Scanner

class Rows(Scanner):
    columns: bytearray
    values: bytearray
    lines: bytearray
    def read(self) -> None: ...
