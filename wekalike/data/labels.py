"""Cells as the Python values that they stand for."""

import numpy as np

from wekalike.arrays import Array, Floats
from wekalike.data.header import Attribute


def class_values(attribute: Attribute, cells: Floats) -> Array:
    """The labels of nominal cells, with None for a missing one; other cells stay numbers."""
    return look_up(attribute.labels, cells) if attribute.is_nominal else np.array(cells)


def look_up(texts: tuple[str, ...], cells: Floats) -> Array:
    """The text that each cell is the index of, with None for a missing cell."""
    return np.array([*texts, None], dtype=object)[indices_of(cells)]


def indices_of(cells: Floats) -> Array:
    """Cells as integers, with -1 for a missing one."""
    return np.where(np.isnan(cells), -1, cells).astype(np.intp)
