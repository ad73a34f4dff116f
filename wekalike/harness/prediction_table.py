"""A model's predictions for a file, as a plain table."""

import math
from collections.abc import Iterator, Sequence

from wekalike.data.text import plain_text, value_text
from wekalike.formats.new_rows import NewRows
from wekalike.learners.classifier import Fitted
from wekalike.learners.model import predictions_from

_ALL_DECIMALS = 340


def prediction_table(fitted: Fitted, path: str, keep: Sequence[str]) -> Iterator[list[object]]:
    """The head, then for each row its number, kept columns, prediction and probabilities."""
    header = fitted.header
    rows = NewRows(path, header, keep_empty_rows=True)
    kept = _kept_columns(rows, keep)
    distribution = fitted.distribution(rows.arranged(fitted.inputs.without_class()))
    yield ["row", *keep, "predicted", *(f"probability_{label}" for label in header.classes)]
    for row, cell in enumerate(predictions_from(distribution, header).tolist()):
        known = not math.isnan(cell)
        predicted = value_text(header.class_attribute, cell, _ALL_DECIMALS) if known else None
        chances = distribution[row].tolist() if header.classes else []
        yield [row + 1, *(column[row] for column in kept), predicted, *chances]


def _kept_columns(rows: NewRows, names: Sequence[str]) -> list[list[str | None]]:
    if not names:
        return []
    data = rows.texts(names)
    return [
        [
            None if math.isnan(cell) else plain_text(data, index, cell, _ALL_DECIMALS)
            for cell in data.column(index).tolist()
        ]
        for index in map(data.header.index_of, names)
    ]
