"""Dropping repeated rows."""

import itertools

import numpy as np

from wekalike.plugin import Array, Dataset, Floats, SparseCells
from wekalike.plugin.data import arff_text
from wekalike_plugins.common.recoding import copy_values, label_table, look_up, recode
from wekalike_plugins.filters._sampling import RowSampler


class RemoveDuplicates(RowSampler):
    """Keeps the first of each set of equal rows in the first batch. Weights are not compared."""

    def sample(self, data: Dataset) -> Dataset:
        keys = _row_keys(_canonical(data))
        firsts = dict(zip(reversed(keys), reversed(range(len(keys))), strict=True))
        return data.take(np.sort(np.fromiter(firsts.values(), np.intp)))


def _canonical(data: Dataset) -> Floats | SparseCells:
    """The cells, such that equal values have equal bits."""
    tables = {}
    for column, pool in data.pools.items():
        texts = [each if isinstance(each, str) else arff_text(each, decimals=None) for each in pool]
        tables[column] = label_table(texts, texts)
    by_text = look_up(tables, len(data.header.attributes)) if tables else copy_values

    def convert(values: Floats, columns: Array) -> Floats:
        return np.where(np.isnan(values), np.nan, by_text(values, columns) + 0.0)

    return recode(data, data.header, convert).cells


def _row_keys(cells: Floats | SparseCells) -> list[bytes]:
    if isinstance(cells, SparseCells):
        entries, starts = np.column_stack([cells.columns, cells.values]), 2 * cells.starts
    else:
        entries, starts = cells, np.arange(len(cells) + 1) * cells.shape[1]
    whole = entries.tobytes()
    return [whole[start:end] for start, end in itertools.pairwise((8 * starts).tolist())]
