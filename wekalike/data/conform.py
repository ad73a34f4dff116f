"""Reading one data set under the header of another, as a test file under a model's."""

from dataclasses import replace

import numpy as np

from wekalike.arrays import Floats
from wekalike.data.dataset import Dataset
from wekalike.data.header import Attribute, Header
from wekalike.data.sparse import SparseCells
from wekalike.errors import DataError


def conform(data: Dataset, header: Header) -> Dataset:
    """Return the rows under `header`'s attributes and class, matching nominal values by label."""
    if data.header.class_index != header.class_index:
        _check_layout(data.header, header)
        data = data.with_class(header.class_index)
    if data.header.attributes == header.attributes:
        return data
    _check_layout(data.header, header)
    relabelled = {
        index: _relabel(data.column(index), given, wanted)
        for index, (given, wanted) in enumerate(
            zip(data.header.attributes, header.attributes, strict=True)
        )
        if given.labels != wanted.labels
    }
    cells = with_columns(data.cells, relabelled)
    header = replace(header, relation=data.header.relation)
    return Dataset(header, cells, data.weights, pools=data.pools, sparse_rows=data.sparse_rows)


def with_columns(cells: Floats | SparseCells, columns: dict[int, Floats]) -> Floats | SparseCells:
    """A copy of the cells in which some columns are replaced."""
    if isinstance(cells, SparseCells):
        for index, column in columns.items():
            cells = cells.with_column(index, column)
        return cells
    cells = cells.copy()
    for index, column in columns.items():
        cells[:, index] = column
    return cells


def _check_layout(given: Header, wanted: Header) -> None:
    if len(given.attributes) != len(wanted.attributes):
        raise DataError(
            f"The data has {len(given.attributes)} attributes, and the training data had "
            f"{len(wanted.attributes)}. InputMappedClassifier can match them by name."
        )
    for number, (ours, theirs) in enumerate(
        zip(given.attributes, wanted.attributes, strict=True), 1
    ):
        if ours.name != theirs.name:
            raise DataError(
                f"Attribute {number} is {ours.name!r}, and in the training data it was "
                f"{theirs.name!r}. InputMappedClassifier can match attributes by name."
            )
        nested_differ = ours.nested and theirs.nested and ours.nested.difference_from(theirs.nested)
        if ours.kind is not theirs.kind or nested_differ:
            raise DataError(
                f"Attribute {ours.name!r} ({ours.kind.value}) does not have the type that it had "
                f"in the training data ({theirs.kind.value}). Declare it the same way in both."
            )


def _relabel(cells: Floats, given: Attribute, wanted: Attribute) -> Floats:
    positions = {label: index for index, label in enumerate(wanted.labels)}
    mapping = np.array([positions.get(label, -1) for label in given.labels], dtype=np.float64)
    known = ~np.isnan(cells)
    result = cells.copy()
    result[known] = mapping[cells[known].astype(np.intp)]
    if (unknown := np.flatnonzero(result < 0)).size:
        label = given.labels[int(cells[unknown[0]])]
        raise DataError(
            f"Row {unknown[0] + 1} has the label {label!r} for {given.name!r}, which the training "
            f"data does not declare. Declare it there, or write ? for it."
        )
    return result
