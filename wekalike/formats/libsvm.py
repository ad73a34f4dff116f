"""Reading LibSVM's lines of `CLASS INDEX:VALUE ...`."""

import os

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Attribute, Dataset, Header, SparseCells
from wekalike.errors import DataError
from wekalike.files import PathLike
from wekalike.formats._libsvm import Rows
from wekalike.formats.source import open_blocks
from wekalike.limits import require_memory

_BYTES_PER_ATTRIBUTE = 500


def read_libsvm(
    path: PathLike, *, encoding: str | None = None, like: Header | None = None
) -> Dataset:
    """A file is as wide as its highest index, or as `like` if that is a wider LibSVM header."""
    with open_blocks(path, encoding) as blocks:
        rows = Rows(blocks, os.fspath(path))
        rows.read()
    columns = np.frombuffer(rows.columns, dtype=np.int32)
    if not len(columns):
        raise DataError(f"{rows.name} is empty. Each line should be CLASS INDEX:VALUE ...")
    is_class = columns < 0
    width = int(columns.max()) + 2
    require_memory(_BYTES_PER_ATTRIBUTE * width, f"Index {width - 1:,} in {rows.name}")
    if like and like.names == _names(len(like.names)):
        width = max(width, len(like.names))
    columns[is_class] = width - 1
    starts = np.concatenate([[0], np.flatnonzero(is_class) + 1])
    values = np.frombuffer(rows.values)
    if ((np.diff(columns) <= 0) & ~is_class[:-1]).any():
        entry_rows: Ints = np.cumsum(is_class) - is_class
        order = np.lexsort((columns, entry_rows))
        columns, values = columns[order], values[order]
        for entry in np.flatnonzero((np.diff(columns) == 0) & ~is_class[:-1])[:1]:
            line = np.frombuffer(rows.lines, dtype=np.intp)[entry_rows[entry]]
            raise rows.error(f"The row lists index {columns[entry] + 1} twice.", int(line))
    header = Header(rows.name, tuple(map(Attribute, _names(width))), width - 1)
    return Dataset(header, SparseCells(starts, columns, values, width))


def _names(width: int) -> tuple[str, ...]:
    return (*(f"att_{index}" for index in range(1, width)), "class")
