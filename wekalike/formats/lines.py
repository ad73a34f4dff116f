"""What the writers share: cells as text, a batch of rows at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from wekalike.data import Dataset, Kind
from wekalike.data.text import plain_text
from wekalike.errors import DataError
from wekalike.files import utf8
from wekalike.formats._writer import LineWriter
from wekalike.formats.precision import Decimals

_BATCH_CELLS = 2**16


def line_writer(
    data: Dataset,
    decimals: Decimals,
    quote: Callable[[str], str],
    separator: str = ",",
    missing: str = "?",
) -> LineWriter:
    def texts(column: int) -> tuple[bytes, ...] | Callable[[float], bytes] | None:
        attribute = data.header.attributes[column]
        if attribute.kind is Kind.NUMERIC:
            return None
        if attribute.is_nominal:
            return tuple(utf8(quote(label)) for label in attribute.labels)
        if attribute.kind is Kind.DATE:
            from wekalike.java.dates import date_pattern

            date_text = date_pattern(attribute.date_format).format
            return lambda cell: quote(date_text(cell)).encode()
        nested = decimals[column] if isinstance(decimals, list) else decimals
        return lambda cell: utf8(quote(plain_text(data, column, cell, nested)))

    columns = [texts(column) for column in range(len(data.header.attributes))]
    return LineWriter(columns, decimals, separator.encode(), missing.encode())


def batches(data: Dataset, *, filled_in: bool) -> Iterator[Dataset]:
    """Runs of rows that are small in memory, as they are stored or else with all their zeros."""
    stored = data.table.cells
    row_cells = len(data.columns)
    if not filled_in and not isinstance(stored, np.ndarray):
        row_cells = len(stored.values) // max(stored.shape[0], 1)
    size = 1 + _BATCH_CELLS // max(row_cells, 1)
    for start in range(0, len(data), size):
        yield data.take(slice(start, start + size))


def require_plain_rows(data: Dataset, format_name: str, *refused: Kind) -> None:
    """Refuse what a format has no way to write: weights, and attributes of some kinds."""
    for attribute in data.header.attributes:
        if attribute.kind in refused:
            raise DataError(
                f"{format_name} cannot hold the {attribute.kind.value} attribute "
                f"{attribute.name!r}. Remove it, or save as ARFF."
            )
    if (data.weights != 1).any() or data.header.has_feature_weights:
        raise DataError(f"{format_name} cannot hold weights of rows or attributes. Save as ARFF.")
