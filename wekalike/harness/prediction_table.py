"""A model's predictions for a file, as a plain table."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.text import plain_text, value_text
from wekalike.errors import DataError
from wekalike.formats import read_data
from wekalike.harness.inputs import conform_file
from wekalike.scheme.classifier import Fitted
from wekalike.scheme.model import predictions_from

_ALL_DECIMALS = 340


def prediction_table(fitted: Fitted, path: str, keep: Sequence[str]) -> Iterator[list[object]]:
    """The head, then for each row its number, kept columns, prediction and probabilities."""
    header = fitted.header
    features = read_data(path, like=Header(header.relation, header.features))
    data = conform_file(fitted, _arranged(features, header, path), path)
    distribution = fitted.distribution(data)
    kept = _kept_columns(path, keep)
    yield ["row", *keep, "predicted", *(f"probability_{label}" for label in header.classes)]
    for row, cell in enumerate(predictions_from(distribution, header).tolist()):
        known = not math.isnan(cell)
        predicted = value_text(header.class_attribute, cell, _ALL_DECIMALS) if known else None
        chances = distribution[row].tolist() if header.classes else []
        yield [row + 1, *(column[row] for column in kept), predicted, *chances]


def _arranged(data: Dataset, header: Header, path: str) -> Dataset:
    """The model's attributes in its order, found by name, with a blank class in its place."""
    positions = {name: index for index, name in enumerate(data.header.names)}
    for feature in header.features:
        if feature.name not in positions:
            raise DataError(f"{path} has no column {feature.name!r}, which the model needs.")
    data = data.with_class(None).select([positions[feature.name] for feature in header.features])
    place, cells = header.class_position, data.cells
    attributes = list(data.header.attributes)
    attributes.insert(place, header.class_attribute)
    if isinstance(cells, SparseCells):
        columns = cells.columns + (cells.columns >= place)
        cells = SparseCells(cells.starts, columns, cells.values, cells.width + 1)
    else:
        cells = np.insert(cells, place, np.nan, axis=1)
    pools = {index + (index >= place): pool for index, pool in data.pools.items()}
    arranged = Header(data.header.relation, tuple(attributes), place)
    return Dataset(arranged, cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)


def _kept_columns(path: str, names: Sequence[str]) -> list[list[str | None]]:
    """Read as text where the format allows, so that an ID such as 007 keeps its zeros."""
    if not names:
        return []
    as_strings = tuple(Attribute(name, Kind.STRING) for name in dict.fromkeys(names))
    data = read_data(path, like=Header("", as_strings))
    return [
        [
            None if math.isnan(cell) else plain_text(data, index, cell, _ALL_DECIMALS)
            for cell in data.column(index).tolist()
        ]
        for index in map(data.header.index_of, names)
    ]
