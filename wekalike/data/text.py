"""Cells and rows as WEKA writes them."""

import math
from typing import TYPE_CHECKING

import numpy as np

from wekalike.data.header import Attribute, Kind
from wekalike.java.numbers import num
from wekalike.java.text import quote

if TYPE_CHECKING:
    from wekalike.data.dataset import Dataset

DEFAULT_DECIMALS = 6
LEAST_POSITIONAL = 1e-10
_MOST_DIGITS = 17


def number_text(value: float, decimals: int | None) -> str:
    """Rounded as in WEKA or, without `decimals`, in the fewest digits that read back as `value`."""
    if decimals is not None:
        return num(value, decimals)
    if 0 < abs(value) < LEAST_POSITIONAL:
        return repr(float(value))
    if abs(value) < 1:  # Here Java's digits are not always the fewest.
        return np.format_float_positional(value, trim="-")
    return num(value, _MOST_DIGITS)


def value_text(attribute: Attribute, value: float, decimals: int | None = DEFAULT_DECIMALS) -> str:
    """The unquoted text of a number, label or date, which must not be missing."""
    if attribute.kind is Kind.NOMINAL:
        return attribute.labels[int(value)]
    if attribute.kind is Kind.DATE:
        from wekalike.java.dates import format_date

        return format_date(value, attribute.date_format)
    return number_text(value, decimals)


def plain_text(
    data: "Dataset", column: int, value: float, decimals: int | None = DEFAULT_DECIMALS
) -> str:
    """The unquoted text of a cell of any type, which must not be missing."""
    attribute = data.header.attributes[column]
    if not attribute.is_pooled:
        return value_text(attribute, value, decimals)
    pooled: str | Dataset = data.table.pools[data.columns[column]][int(value)]
    if isinstance(pooled, str):
        return pooled
    return "\n".join(weighted_row_text(pooled, row, decimals) for row in range(len(pooled)))


def cell_text(
    data: "Dataset", column: int, value: float, decimals: int | None = DEFAULT_DECIMALS
) -> str:
    """A cell as in an ARFF row: `?` if missing, and quoted if need be."""
    if math.isnan(value):
        return "?"
    if data.header.attributes[column].kind is Kind.NUMERIC:
        return number_text(value, decimals)
    return quote(plain_text(data, column, value, decimals))


def row_text(data: "Dataset", row: int, decimals: int | None = DEFAULT_DECIMALS) -> str:
    """A row as in an ARFF file, dense or sparse as it was read, without its weight."""
    cells = data.row(row)
    if not data.table.sparse_rows[data.rows[row]]:
        values = enumerate(cells.tolist())
        return ",".join(cell_text(data, column, value, decimals) for column, value in values)
    listed = sorted({*np.flatnonzero(cells).tolist(), *data.pools})
    entries = (f"{column} {cell_text(data, column, cells[column], decimals)}" for column in listed)
    return "{" + ",".join(entries) + "}"


def weighted_row_text(data: "Dataset", row: int, decimals: int | None = DEFAULT_DECIMALS) -> str:
    """A row as in an ARFF file, with its weight unless that is 1."""
    weight = data.weights[row]
    suffix = "" if weight == 1 else ",{" + number_text(weight, decimals) + "}"
    return row_text(data, row, decimals) + suffix
