"""The base of the parts that turn text into words."""

from wekalike.scheme.base import Scheme


class TextPart(Scheme):
    def spec(self) -> str:
        """Unlike other schemes, these print no space behind a name without options."""
        return super().spec().rstrip(" ")
