"""Filtering sparse rows a block at a time, where the whole result would be a huge dense table."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import numpy as np

from wekalike.data import Dataset
from wekalike.formats.arff_writer import write_arff, write_arff_rows
from wekalike.formats.precision import Decimals, has_long_digits
from wekalike.learners.filter import Filter, FittedFilter

BLOCK_CELLS = 2**21


def needs_blocks(scheme: Filter, batches: list[Dataset]) -> bool:
    return scheme.fills_in_zeros and any(
        data.is_sparse and len(data) * len(data.columns) > BLOCK_CELLS for data in batches
    )


class FilteredBlocks(NamedTuple):
    fitted: FittedFilter
    source: Dataset

    def extremes(self) -> Dataset:
        """A few rows that need the same decimals as all: each column's ends, and a long value."""
        header = self.fitted.output
        kept = np.full((3, len(header.attributes) + 1), np.nan)
        pools = self.source.pools
        for block in self._blocks():
            cells = np.vstack([kept, np.column_stack([block.values, block.weights])])
            long = cells[has_long_digits(cells).argmax(axis=0), np.arange(cells.shape[1])]
            kept = np.array([np.fmin.reduce(cells), np.fmax.reduce(cells), long])
        return Dataset(header, kept[:, :-1], np.nan_to_num(kept[:, -1], nan=1), pools=pools)

    def write_arff(self, stream: BinaryIO, decimals: Decimals) -> None:
        write_arff(Dataset.empty(self.fitted.output), stream)
        for block in self._blocks():
            write_arff_rows(block, stream, decimals)

    def _blocks(self) -> Iterator[Dataset]:
        size = max(BLOCK_CELLS // len(self.source.columns), 1)
        for start in range(0, len(self.source), size):
            yield self.fitted.transform(self.source.take(slice(start, start + size)))
