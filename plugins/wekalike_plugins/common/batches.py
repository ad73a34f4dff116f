"""Cutting rows, or columns, into batches of bounded size."""

import sys
from collections.abc import Iterator

from wekalike.plugin import Dataset

CACHED_CELLS = 2**17  # So many stay in the processor's cache.


def batch_slices(
    count: int, width: int, cells: int = CACHED_CELLS, *, least: int = 1, most: int = sys.maxsize
) -> list[slice]:
    """`count` rows of `width` cells, in batches of about so many cells and least to most rows."""
    size = min(max(cells // max(width, 1), least), most)
    return [slice(first, min(first + size, count)) for first in range(0, count, size)]


def batches(
    data: Dataset, width: int, cells: int = CACHED_CELLS
) -> Iterator[tuple[slice, Dataset]]:
    """Each of those slices, with its rows."""
    slices = batch_slices(len(data), width, cells)
    return ((rows, data if len(slices) == 1 else data.take(rows)) for rows in slices)
