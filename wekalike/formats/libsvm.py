"""Reading LibSVM's lines of `CLASS INDEX:VALUE ...`."""

import os

import numpy as np
from numpy.typing import NDArray

from wekalike.arrays import Floats, Ints
from wekalike.data import Attribute, Dataset, Header, SparseCells
from wekalike.errors import DataError, warn
from wekalike.files import PathLike
from wekalike.formats._libsvm import Rows
from wekalike.formats.source import open_blocks
from wekalike.limits import require_memory

_BYTES_PER_ATTRIBUTE = 500


def read_libsvm(
    path: PathLike, *, encoding: str | None = None, like: Header | None = None
) -> Dataset:
    """Read LibSVM's format, with an attribute for each index up to the highest in the file.

    Indices start at 1, or at 0 if the file has that index. A LibSVM header as `like` sets them.
    """
    with open_blocks(path, encoding) as blocks:
        rows = Rows(blocks, os.fspath(path))
        rows.read()
    indices, values = _entries_in_order(rows)
    is_class = indices < 0
    span = _indices_of(like) if like else None
    if span is None:
        span = range(int(0 not in indices), max(int(indices.max()), 0) + 1)
        require_memory(_BYTES_PER_ATTRIBUTE * len(span), f"Index {span.stop - 1:,} in {rows.name}")
    elif (is_new := ~is_class & ((indices < span.start) | (indices >= span.stop))).any():
        warn(
            f"{rows.name}: Ignoring the indices that the training data lacks, "
            f"such as {indices[is_new][0]}."
        )
        indices, values, is_class = indices[~is_new], values[~is_new], is_class[~is_new]
    indices -= span.start
    indices[is_class] = len(span)
    starts = np.concatenate([[0], np.flatnonzero(is_class) + 1])
    header = Header(rows.name, tuple(map(Attribute, (*_names(span), "class"))), len(span))
    return Dataset(header, SparseCells(starts, indices, values, len(span) + 1))


def _entries_in_order(rows: Rows) -> tuple[NDArray[np.int32], Floats]:
    """Each row's indices rise, and its class follows them with the index -1."""
    indices, values = np.frombuffer(rows.columns, dtype=np.int32), np.frombuffer(rows.values)
    if not len(indices):
        raise DataError(f"{rows.name} is empty. Each line should be CLASS INDEX:VALUE ...")
    is_class = indices < 0
    are_neighbours = ~is_class[:-1] & ~is_class[1:]
    if ((np.diff(indices) <= 0) & are_neighbours).any():
        entry_rows: Ints = np.cumsum(is_class) - is_class
        order = np.lexsort((indices, is_class, entry_rows))
        indices, values = indices[order], values[order]
        for entry in np.flatnonzero((np.diff(indices) == 0) & are_neighbours)[:1]:
            line = np.frombuffer(rows.lines, dtype=np.intp)[entry_rows[entry]]
            raise rows.error(f"The row lists index {indices[entry]} twice.", int(line))
    return indices, values


def _indices_of(header: Header) -> range | None:
    """None unless the header comes from a LibSVM file."""
    names = tuple(name for name in header.names if name != "class")
    first = int("att_0" not in names)
    span = range(first, first + len(names))
    return span if names == _names(span) else None


def _names(indices: range) -> tuple[str, ...]:
    return tuple(f"att_{index}" for index in indices)
