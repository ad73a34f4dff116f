"""Small operations on tables of numbers."""

import math

import numpy as np

from wekalike.plugin import Array, Floats, Header, Random
from wekalike_plugins.common.batches import batch_slices

_CELLS_PER_BLOCK = 2**20
_FEWEST_ROWS_PER_BLOCK = 256


def blocks(rows: int, header: Header) -> list[slice]:
    """Ranges of rows that are small enough to hold as dense cells."""
    width = len(header.attributes) + header.outputs
    return batch_slices(rows, width, _CELLS_PER_BLOCK, least=_FEWEST_ROWS_PER_BLOCK)


def indicators(labels: Array, classes: int) -> Floats:
    """A row for each label, with 1 in that label's column and 0 elsewhere."""
    table = np.zeros((len(labels), classes))
    table[np.arange(len(labels)), labels] = 1
    return table


def row_maxima(table: Array) -> Array:
    """As a column. On short rows this is several times as fast as `max`."""
    return np.take_along_axis(table, table.argmax(axis=1, keepdims=True), axis=1)


def uniform(random: Random, *shape: int) -> Floats:
    """Numbers between 0 and 1, both excluded."""
    return (random.draws_below(2**30, math.prod(shape)).reshape(shape) + 0.5) / 2**30
