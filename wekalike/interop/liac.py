"""Data sets to and from the dictionaries of liac-arff, which need not be installed."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wekalike.arrays import Array, Floats
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.text import plain_text
from wekalike.errors import DataError
from wekalike.interop.columns import (
    as_numbers,
    cells_from,
    factorize,
    label_text,
    nominal_cells,
    refuse_kinds,
    refuse_weights,
)

_KINDS = {
    "NUMERIC": Kind.NUMERIC,
    "REAL": Kind.NUMERIC,
    "INTEGER": Kind.NUMERIC,
    "STRING": Kind.STRING,
}


def from_liac(document: Mapping[str, Any], target: int | str | None = -1) -> Dataset:
    """A data set from what `arff.load` returns, in any of its dense and sparse layouts.

    `target` is the class's name or position, or None. An integer in a nominal column is a
    label's index, as under `encode_nominal=True`.
    """
    if absent := [key for key in ("attributes", "data") if key not in document]:
        raise DataError(f"A liac-arff dictionary needs the key {absent[0]!r}.")
    attributes = tuple(_attribute(*declaration) for declaration in document["attributes"])
    header = Header(document.get("relation", "data"), attributes).with_class(target)
    rows, columns, values, count, is_sparse = _entries(document["data"], len(attributes))
    cells = np.empty(len(values))
    pools: dict[int, tuple[str, ...]] = {}
    order = np.argsort(columns, kind="stable")
    bounds = np.searchsorted(columns[order], np.arange(len(attributes) + 1))
    for index, attribute in enumerate(attributes):
        listed = order[bounds[index] : bounds[index + 1]]
        if attribute.kind is Kind.STRING:
            # An unlisted cell is 0, which must stand for the empty text.
            codes, texts = factorize(["", *values[listed]])
            cells[listed], pools[index] = cells_from(codes[1:]), tuple(map(label_text, texts))
        else:
            cells[listed] = _plain_cells(attribute, values[listed])
    if is_sparse:
        sparse = SparseCells.from_entries(rows, columns, cells, (count, len(attributes)))
        return Dataset(header, sparse, pools=pools)
    return Dataset(header, cells.reshape(count, len(attributes)), pools=pools)


def to_liac(data: Dataset, *, drop_weights: bool = False) -> dict[str, Any]:
    """A dictionary for `arff.dump`. Dates become strings, since liac-arff has no such type."""
    refuse_kinds(data.header.attributes, {Kind.RELATIONAL}, "A liac-arff dictionary")
    if not drop_weights:
        refuse_weights(data, "liac-arff has no place for them. write_data keeps them")
    rows: list[Any]
    if data.is_sparse:
        rows = _sparse_rows(data)
    else:
        rows = [
            [_value(data, column, cell) for column, cell in enumerate(row)]
            for row in data.values.tolist()
        ]
    return {
        "description": "",
        "relation": data.header.relation,
        "attributes": [(each.name, _declared_type(each)) for each in data.header.attributes],
        "data": rows,
    }


def _attribute(name: str, declared: str | Sequence[object]) -> Attribute:
    if not isinstance(declared, str):
        return Attribute.nominal(name, map(label_text, declared))
    if declared.upper() not in _KINDS:
        raise DataError(
            f"Attribute {name!r} has the type {declared!r}. "
            f"It must be a list of labels, or one of {', '.join(_KINDS)}."
        )
    return Attribute(name, _KINDS[declared.upper()])


def _entries(data: Any, width: int) -> tuple[Array, Array, Array, int, bool]:
    """The row, column and value of each listed cell; the number of rows; whether it is sparse."""
    if isinstance(data, tuple):  # The COO layout.
        values, rows, columns = data
        count, is_sparse = max(rows, default=-1) + 1, True
    else:
        records = list(data)
        count, is_sparse = len(records), any(isinstance(row, Mapping) for row in records)
        values, rows, columns = [], [], []
        for number, record in enumerate(records):
            if not isinstance(record, Mapping) and len(record) != width:
                raise DataError(f"Row {number + 1} has {len(record)} values, not {width}.")
            rows += [number] * len(record)
            columns += record if isinstance(record, Mapping) else range(width)
            values += record.values() if isinstance(record, Mapping) else list(record)
    if not all(0 <= column < width for column in columns):
        raise DataError(f"A sparse row names a column outside 0 to {width - 1}.")
    places = np.array(rows, dtype=np.intp), np.array(columns, dtype=np.intp)
    return *places, np.array(values, dtype=object), count, is_sparse


def _plain_cells(attribute: Attribute, values: Array) -> Floats:
    codes, distinct = factorize(values)
    if attribute.is_nominal and not all(isinstance(value, int) for value in distinct):
        return nominal_cells(attribute, codes, distinct)
    return as_numbers(values, f"Attribute {attribute.name!r}")


def _declared_type(attribute: Attribute) -> str | list[str]:
    if attribute.is_nominal:
        return list(attribute.labels)
    return "NUMERIC" if attribute.kind is Kind.NUMERIC else "STRING"


def _sparse_rows(data: Dataset) -> list[dict[int, Any]]:
    cells = data.sparse_cells()
    # To liac-arff an unlisted text is "0", so these are listed in every row.
    texts = [
        index
        for index, attribute in enumerate(data.header.attributes)
        if attribute.kind in (Kind.STRING, Kind.DATE)
    ]
    rows = []
    for start, end in zip(cells.starts[:-1], cells.starts[1:], strict=True):
        listed = zip(cells.columns[start:end].tolist(), cells.values[start:end], strict=True)
        row = dict.fromkeys(texts, 0.0) | dict(listed)
        rows.append({column: _value(data, column, row[column]) for column in sorted(row)})
    return rows


def _value(data: Dataset, column: int, cell: float) -> float | str | None:
    if math.isnan(cell):
        return None
    if data.header.attributes[column].kind is Kind.NUMERIC:
        return float(cell)
    return plain_text(data, column, cell)
