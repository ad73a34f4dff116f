"""The tables of a logistic model's coefficients and odds ratios."""

from collections.abc import Sequence

from wekalike.plugin import Floats
from wekalike.plugin.java import (
    align_left,
    align_right,
    cut,
    exp,
    java_length,
    java_text,
    nonzero_num,
    num,
)

_LARGEST_PLAIN_ODDS = 1e10


def coefficient_tables(
    names: Sequence[str], labels: Sequence[str], coefficients: Floats, noise: Floats, decimals: int
) -> str:
    """`coefficients` has a row per label, and `noise` an entry for each of its columns."""
    intercepts, *slopes = (
        [nonzero_num(value, decimals, negligible=negligible) for value in row]
        for row, negligible in zip(coefficients.T, noise, strict=True)
    )
    odds = [
        [java_text(ratio) if ratio > _LARGEST_PLAIN_ODDS else num(ratio, decimals) for ratio in row]
        for row in exp(coefficients.T[1:])
    ]
    name_width = 2 + max(map(java_length, [*names, "Intercept"]))
    cells = (cell for row in [["Class"], labels, *slopes, *odds] for cell in row)
    width = 2 + max(map(java_length, cells))
    if not _can_be_cut(intercepts, width):
        width = 2 + max(map(len, intercepts))

    def line(name: str, cells: Sequence[str]) -> str:
        aligned = (align_right(cut(cell, width), width) for cell in cells)
        return f"{align_left(name, name_width)}{''.join(aligned)}\n"

    rule = "=" * (name_width + width * len(labels))
    head = f"{line('', ['Class'])}{line('Variable', labels)}{rule}\n"
    return (
        f"Coefficients...\n{head}{''.join(map(line, names, slopes))}"
        f"{line('Intercept', intercepts)}"
        f"\n\nOdds Ratios...\n{head}{''.join(map(line, names, odds))}"
    )


def _can_be_cut(intercepts: Sequence[str], width: int) -> bool:
    """Whether each keeps its size in a column of WEKA's width, and stays apart from the last."""
    return all(
        len(text) < width
        or (
            len(text.partition(".")[0]) <= width
            and float(text[:width]) != 0
            and (place == 0 or text.startswith("-"))
        )
        for place, text in enumerate(intercepts)
    )
