"""Text in a fixed-width font: names on one line, their widths, and tables."""

import unicodedata
from collections.abc import Sequence


def printable(text: str) -> str:
    """Spell out line ends, terminal codes and whatever else is invisible."""
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in text
    )


def text_columns(text: str) -> int:
    """Its width in letters: Chinese ones count twice, and accents not at all."""
    wide = sum(unicodedata.east_asian_width(character) in ("W", "F") for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)


def shortened(text: str, longest: int) -> str:
    """Both ends stay, since names often differ last, as do a leaf's counts and a threshold."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[: half - 1]}…{text[-half:]}"


def text_table(
    rows: Sequence[Sequence[str]], align: str = "<>", *, gap: int = 3, indent: int = 0
) -> list[str]:
    """The lines of a table, with each column as wide as its widest cell.

    `align` has a `<` (flush left) or `>` for each column, and its last sign holds for the rest.
    """
    columns = []
    for place, column in enumerate(zip(*rows, strict=True)):
        cells = list(map(printable, column))
        width = max(map(text_columns, cells))
        sign = align[min(place, len(align) - 1)]
        columns.append([f"{cell:{sign}{width + len(cell) - text_columns(cell)}}" for cell in cells])
    return [(" " * indent + (" " * gap).join(row)).rstrip() for row in zip(*columns, strict=True)]
