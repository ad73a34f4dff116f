"""Writing LibSVM's lines of `CLASS INDEX:VALUE ...`."""

import functools
from itertools import pairwise
from typing import BinaryIO

import numpy as np

from wekalike.data import Dataset, Kind
from wekalike.errors import DataError
from wekalike.formats.lines import batches, require_plain_rows
from wekalike.java.numbers import java_text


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
