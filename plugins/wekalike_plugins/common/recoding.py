"""Building a filter's output cell by cell, alike for dense and for sparse data."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Bools,
    Dataset,
    Floats,
    Header,
    Ints,
    SparseCells,
    require_memory,
)
from wekalike_plugins.common.batches import batch_slices

Convert: TypeAlias = Callable[[Floats, Array], Floats]
"""Takes rows of old values and the output column of each place in a row; gives the new values."""

_DENSE_BLOCK_CELLS = 2**15  # Temporary arrays of this size stay in the cache.
_SPARSE_BLOCK_CELLS = 2**22


def replace_attributes(
    header: Header, replacements: Mapping[int, Sequence[Attribute]]
) -> tuple[Header, Ints]:
    """Put any number of attributes in the place of each; also give every column's source."""
    groups = [replacements.get(column, [old]) for column, old in enumerate(header.attributes)]
    sizes = np.array([len(group) for group in groups], dtype=np.intp)
    class_index = None if header.class_index is None else int(sizes[: header.class_index].sum())
    attributes = tuple(attribute for group in groups for attribute in group)
    sources = np.repeat(np.arange(len(groups)), sizes)
    return Header(header.relation, attributes, class_index), sources


def recode(
    data: Dataset,
    header: Header,
    convert: Convert,
    sources: Ints | None = None,
    pools: Mapping[int, tuple[Any, ...]] | None = None,
) -> Dataset:
    """Make column j of `header` by converting column `sources[j]`, or column j, of the data."""
    cells = _recode_cells(data.cells, convert, sources, len(header.attributes))
    pools = {**_carried_pools(data, header, sources), **(pools or {})}
    return Dataset(header, cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)


def check_sources(sources: Ints, output: Header, header: Header) -> None:
    """For a model's `validate`: each output column must come from a column of the input."""
    is_column = (sources >= 0) & (sources < len(header.attributes))
    if sources.shape != (len(output.attributes),) or not is_column.all():
        raise ValueError("the filter's columns do not fit its header")


def copy_values(values: Floats, columns: Array) -> Floats:
    """The conversion that changes nothing."""
    return values


def look_up(tables: Mapping[int, Floats], width: int) -> Convert:
    """The conversion that replaces each index in some of `width` columns by its table's entry."""
    # Each table ends in NaN, which is where missing values, and zeros that index nothing, lead.
    entries = np.concatenate([[np.nan], *(np.append(table, np.nan) for table in tables.values())])
    sizes = np.array([len(table) for table in tables.values()], dtype=np.intp)
    starts, lengths = np.zeros((2, width), dtype=np.intp)
    starts[list(tables)] = np.cumsum(sizes + 1) - sizes
    lengths[list(tables)] = sizes

    def convert(values: Floats, columns: Array) -> Floats:
        listed = starts[columns] > 0
        places = np.where(listed, np.fmin(values, lengths[columns]), 0).astype(np.intp)
        return np.where(listed, entries[starts[columns] + places], values)

    return convert


def label_table(texts: Sequence[str], labels: Sequence[str]) -> Floats:
    """The index of each text among the labels, or NaN."""
    indices = {label: index for index, label in enumerate(labels)}
    return np.array([indices.get(text, np.nan) for text in texts], dtype=np.float64)


def append_columns(
    data: Dataset, header: Header, extra: Floats | SparseCells, sparse_rows: Bools | None = None
) -> Dataset:
    """The data's columns and then the extra ones, under a header that has them all."""
    cells: Floats | SparseCells
    if data.is_sparse or isinstance(extra, SparseCells):
        right = extra if isinstance(extra, SparseCells) else SparseCells.from_dense(extra)
        cells = data.sparse_cells().beside(right)
    else:
        cells = np.hstack([data.values, extra])
    sparse_rows = data.sparse_rows if sparse_rows is None else sparse_rows
    return Dataset(header, cells, data.weights, pools=data.pools, sparse_rows=sparse_rows)


def with_features(data: Dataset, header: Header, features: Floats) -> Dataset:
    """The data's rows with these cells, and then their class if the header has one."""
    if header.class_index is None:
        return Dataset(header, features, data.weights, sparse_rows=data.sparse_rows)
    cells, pool = (
        np.column_stack([features, data.targets]),
        data.pools.get(data.header.class_position),
    )
    pools = None if pool is None else {header.class_index: pool}
    return Dataset(header, cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)


def features_header(relation: str, names: Iterable[str], source: Header) -> Header:
    """The header for `with_features`: numeric attributes, and the class of `source` if any."""
    features = tuple(map(Attribute, names))
    if source.class_index is None:
        return Header(relation, features)
    return Header(relation, (*features, source.class_attribute), len(features))


def with_dense_rows(data: Dataset) -> Dataset:
    """The same cells, in rows that are written in full. Sparse cells are filled in only then."""
    if not data.sparse_rows.any():
        return data
    forms = np.zeros(len(data), dtype=bool)
    return Dataset(data.header, data.cells, data.weights, pools=data.pools, sparse_rows=forms)


def _carried_pools(
    data: Dataset, header: Header, sources: Ints | None
) -> dict[int, tuple[Any, ...]]:
    pools = data.pools
    if not pools:
        return {}
    origins = range(len(header.attributes)) if sources is None else sources.tolist()
    return {
        column: pools[source]
        for column, source in enumerate(origins)
        if source in pools and header.attributes[column].is_pooled
    }


def _recode_cells(
    cells: Floats | SparseCells, convert: Convert, sources: Ints | None, width: int
) -> Floats | SparseCells:
    if not isinstance(cells, SparseCells):
        return _recode_dense(cells, convert, sources, width)
    from_zero = convert(np.zeros((1, width)), np.arange(width))[0]
    if 2 * np.count_nonzero(from_zero) > width:
        return _recode_dense(cells, convert, sources, width)
    return _recode_sparse(cells, convert, sources, from_zero)


def _recode_dense(
    cells: Floats | SparseCells, convert: Convert, sources: Ints | None, width: int
) -> Floats:
    count = cells.shape[0]
    require_memory(8 * count * width, f"A table of {count:,} rows by {width:,} columns")
    result = np.empty((count, width))
    columns = np.arange(width)
    for rows in batch_slices(count, width, _DENSE_BLOCK_CELLS, least=8):
        if isinstance(cells, SparseCells):
            block = cells.take(np.arange(rows.start, rows.stop)).dense()
        else:
            block = cells[rows]
        values = block if sources is None else block.take(sources, axis=1)
        result[rows] = convert(values, columns)
    return result


def _recode_sparse(
    cells: SparseCells, convert: Convert, sources: Ints | None, from_zero: Floats
) -> SparseCells:
    if sources is None or np.array_equal(sources, np.arange(cells.width)):
        return _convert_sparse(cells, convert, from_zero)
    # A source with many outputs is copied to each before most copies turn into zeros.
    copies = int(np.bincount(sources, minlength=cells.width)[cells.columns].sum())
    blocks = [
        _convert_sparse(cells.take(rows).select(sources), convert, from_zero)
        for rows in np.array_split(np.arange(cells.shape[0]), 1 + copies // _SPARSE_BLOCK_CELLS)
    ]
    return SparseCells.stacked(blocks, len(sources))


def _convert_sparse(cells: SparseCells, convert: Convert, from_zero: Floats) -> SparseCells:
    """Zeros turn into `from_zero`, so the columns where that is not 0 are listed in full."""
    values = convert(cells.values[None, :], cells.columns.astype(np.intp))[0]
    converted, count = replace(cells, values=values), cells.shape[0]
    filled = np.flatnonzero(from_zero)
    if len(filled):
        require_memory(40 * count * len(filled), f"Filling in {len(filled):,} sparse columns")
        inside = converted.select(filled)
        fill = np.tile(from_zero[filled], (count, 1))
        fill[inside.entry_rows(), inside.columns] = inside.values
        starts = np.arange(count + 1) * len(filled)
        whole = SparseCells(starts, np.tile(filled.astype(np.int32), count), fill, cells.width)
        converted = converted.keeping((from_zero == 0)[cells.columns]).merged(whole)
    return converted.keeping((converted.values != 0) | np.signbit(converted.values))
