"""Reading and writing LibSVM's lines of `CLASS INDEX:VALUE ...`."""

import functools
import os
from itertools import pairwise
from typing import BinaryIO

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.errors import DataError
from wekalike.files import PathLike
from wekalike.formats._libsvm import Rows
from wekalike.formats.lines import batches, require_plain_rows
from wekalike.formats.source import open_blocks
from wekalike.java.numbers import java_text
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


def write_libsvm(data: Dataset, stream: BinaryIO) -> None:
    """The class is the data's own, or else the last attribute. Labels become their indices."""
    require_plain_rows(data, "LibSVM", Kind.STRING, Kind.RELATIONAL)
    data = data.with_default_class()
    _refuse_missing_values(data)
    text = functools.lru_cache(maxsize=2**16)(java_text)
    for batch in batches(data, filled_in=False):
        cells = batch.sparse_cells()
        entries = [
            f" {column + 1}:{text(value)}" if value and column != data.header.class_index else ""
            for column, value in zip(cells.columns.tolist(), cells.values.tolist(), strict=True)
        ]
        rows = zip(batch.targets.tolist(), pairwise(cells.starts.tolist()), strict=True)
        lines = (f"{java_text(target)}{''.join(entries[slice(*span)])}\n" for target, span in rows)
        stream.write("".join(lines).encode())


def _refuse_missing_values(data: Dataset) -> None:
    rows_before = 0
    for batch in batches(data, filled_in=False):
        cells = batch.sparse_cells()
        for entry in np.flatnonzero(np.isnan(cells.values))[:1]:
            row = rows_before + cells.entry_rows()[entry] + 1
            name = data.header.names[cells.columns[entry]]
            raise DataError(
                f"LibSVM cannot hold missing values, and row {row} has one for {name!r}. "
                "ReplaceMissingValues can fill them in."
            )
        rows_before += len(batch)
