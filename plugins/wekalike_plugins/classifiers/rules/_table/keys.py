"""Numbering the combinations of labels that occur in some rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Int32s, Ints

_MOST_SLOTS_PER_ROW = 16


class Entries(NamedTuple):
    numbers: Ints  # by row
    size: int


def key_column(data: Dataset, column: int) -> Int32s:
    """Each row's label, counted from 1; 0 if it is missing."""
    keys: Int32s = np.fmax(data.column(column) + 1, 0).astype(np.int32)
    return keys


def key_rows(data: Dataset, columns: Sequence[int]) -> Int32s:
    keys = np.empty((len(data), len(columns)), np.int32)
    for place, column in enumerate(columns):
        keys[:, place] = key_column(data, column)
    return keys


def entries_of(keys: Int32s) -> Entries:
    """Equal rows of `keys` get equal numbers."""
    entries = Entries(np.zeros(len(keys), np.intp), 1)
    for column in keys.T:
        entries = refined(entries, column)
    return entries


def refined(entries: Entries, keys: Int32s) -> Entries:
    """With one more column."""
    labels = int(keys.max()) + 1
    slots = entries.numbers * labels + keys
    if entries.size * labels > _MOST_SLOTS_PER_ROW * len(keys):
        used, numbers = np.unique(slots, return_inverse=True)
        return Entries(numbers, len(used))
    is_used = np.zeros(entries.size * labels, dtype=bool)
    is_used[slots] = True
    used = np.flatnonzero(is_used)
    renumbered = np.empty(len(is_used), np.intp)
    renumbered[used] = np.arange(len(used))
    return Entries(renumbered[slots], len(used))
