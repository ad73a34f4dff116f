"""Giving columns another type, by way of their texts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data.cells import with_columns
from wekalike.data.dataset import Dataset
from wekalike.data.date_patterns import as_resaved
from wekalike.data.header import Attribute, Kind
from wekalike.data.labels import indices_of
from wekalike.data.text import value_text
from wekalike.data.written import written_cell
from wekalike.errors import DataError


def column_texts(data: Dataset, column: int) -> tuple[list[str], Ints]:
    """The texts that occur in a column, and each row's index among them, or -1 if missing.

    Labels and strings keep their order, and numbers and dates run upwards.
    """
    attribute, cells = data.header.attributes[column], data.column(column)
    if attribute.kind is Kind.RELATIONAL:
        raise DataError(f"{attribute.name!r} is relational, so it can only be ignored.")
    if attribute.is_numeric:
        known = ~np.isnan(cells)
        codes = np.full(len(cells), -1, dtype=np.intp)
        values, codes[known] = np.unique(cells[known], return_inverse=True)
        return [value_text(attribute, value, None) for value in values.tolist()], codes
    texts, indices = attribute.labels or data.pools.get(column, ()), indices_of(cells)
    occurs = np.bincount(indices + 1, minlength=len(texts) + 1)[1:] > 0
    codes = np.append(np.cumsum(occurs) - 1, -1)[indices]
    return [texts[index] for index in np.flatnonzero(occurs).tolist()], codes


def retyped(data: Dataset, wanted: Mapping[int, Attribute], *, is_new: bool = False) -> Dataset:
    """The data with these attributes. A column that becomes nominal has its texts as labels.

    Rows that are new to a model may have their dates in another pattern than the attribute's.
    """
    attributes, pools, columns = list(data.header.attributes), dict(data.pools), {}
    for column, attribute in wanted.items():
        if attribute.kind is not attributes[column].kind:
            texts, codes = column_texts(data, column)
            pools.pop(column, None)
            if attribute.is_numeric:
                written = as_resaved(attribute, texts) if is_new else attribute
                columns[column] = written_cells(written, texts, codes)
            else:
                places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
                columns[column] = np.array([*map(places.get, texts), np.nan])[codes]
                if attribute.is_nominal:
                    attribute = replace(attribute, labels=tuple(places))
                else:
                    pools[column] = tuple(places)
        attributes[column] = attribute
    header = replace(data.header, attributes=tuple(attributes))
    cells = with_columns(data.cells, columns) if columns else data.cells
    return Dataset(header, cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)


def written_cells(attribute: Attribute, texts: Sequence[str], codes: Ints) -> Floats:
    """The numbers or dates for `texts[codes]`, where the code -1 is missing."""
    cells = []
    for code, text in enumerate(texts):
        try:
            cells.append(written_cell(attribute, text))
        except DataError as error:
            raise DataError(f"Row {np.argmax(codes == code) + 1}: {error}") from None
    return np.array([*cells, np.nan])[codes]
