"""Writing LibSVM's lines of `CLASS INDEX:VALUE ...`."""

import functools
from itertools import pairwise
from typing import BinaryIO

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header, Kind, SparseCells
from wekalike.data.cells import with_columns
from wekalike.errors import DataError
from wekalike.formats.lines import batches, require_plain_rows
from wekalike.formats.precision import Decimals
from wekalike.java.numbers import java_text, num, parse_double


def write_libsvm(data: Dataset, stream: BinaryIO, *, decimals: Decimals = None) -> None:
    """Write LibSVM's format. If the data has no class, its last attribute is taken.

    An attribute's labels are written as the numbers that they are, or else as their indices.
    """
    require_plain_rows(data, "LibSVM", Kind.STRING, Kind.RELATIONAL)
    data = data.with_default_class()
    _refuse_missing_values(data)
    class_index, numbers = data.header.class_position, _label_numbers(data.header)
    places = decimals if isinstance(decimals, list) else [decimals] * len(data.columns)
    text = functools.lru_cache(maxsize=2**16)(_number_text)
    for batch in batches(data, filled_in=False):
        labels = {at: each[batch.column(at).astype(np.intp)] for at, each in numbers.items()}
        cells = with_columns(batch.cells, labels)
        cells = cells if isinstance(cells, SparseCells) else SparseCells.from_dense(cells)
        entries = [
            f" {column + 1}:{text(value, places[column])}"
            if value and column != class_index
            else ""
            for column, value in zip(cells.columns.tolist(), cells.values.tolist(), strict=True)
        ]
        targets = labels.get(class_index, batch.targets).tolist()
        lines = (
            f"{_number_text(target, places[class_index])}{''.join(entries[slice(*span)])}\n"
            for target, span in zip(targets, pairwise(cells.starts.tolist()), strict=True)
        )
        stream.write("".join(lines).encode())


def _number_text(value: float, decimals: int | None) -> str:
    return java_text(value if decimals is None else float(num(value, decimals)))


def _label_numbers(header: Header) -> dict[int, Floats]:
    """By column, the labels as numbers, where each is a number of its own."""
    numbers = {}
    for column, attribute in enumerate(header.attributes):
        if attribute.labels:
            values = np.array([parse_double(label) for label in attribute.labels], dtype=float)
            if np.isfinite(values).all() and len(np.unique(values)) == len(values):
                numbers[column] = values
    return numbers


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
