"""The two forms in which LMT sees a row: attributes for the tests, and cells for the models."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Floats, Header
from wekalike_plugins.common.inputs.columns import (
    WHOLE_CELL,
    indicator_coding,
    input_columns,
)
from wekalike_plugins.common.logit_boost.design_matrix import DesignMatrix, design_matrix


class NodeInputs(NamedTuple):
    tested: Dataset
    cells: DesignMatrix


def inputs_of(filled: Dataset, binary_splits: bool) -> NodeInputs:
    """With binary splits the tests see the indicators that the models see."""
    tested = indicator_coding(filled.header).transform(filled) if binary_splits else filled
    return NodeInputs(tested, design_matrix(filled))


def tested_header(header: Header, binary_splits: bool) -> Header:
    return indicator_coding(header).output if binary_splits else header


def encoded_again(tested: Dataset, header: Header) -> Floats:
    """The cells that the leaves of a model from wekalike 0.1.0 read, with binary splits.

    They take the first indicators for the header's attributes, and encode those once more.
    """
    columns = input_columns(header, True)
    cells = tested.select(range(len(header.attributes))).values[:, columns.attributes]
    encoded = np.where(columns.labels == WHOLE_CELL, cells, np.trunc(cells) == columns.labels)
    return np.ascontiguousarray(encoded)
