"""The two forms in which LMT sees a row: attributes for the tests, and cells for the models."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import CapabilityError, Dataset, Floats, Header
from wekalike_plugins.classifiers.functions._inputs.columns import (
    WHOLE_CELL,
    indicator_coding,
    input_columns,
)
from wekalike_plugins.classifiers.functions._logit_boost.cells import empty_cells, encoded_cells


class Views(NamedTuple):
    tested: Dataset
    cells: Floats


def views_of(filled: Dataset, binary_splits: bool) -> Views:
    """With binary splits the tests see indicators, and WEKA encodes those a second time.

    It does so under the original header. So the models read the first cells of the encoded row
    as if they were the attributes, and cut a cell to a whole number where they expect a label.
    """
    if not binary_splits:
        return Views(filled, encoded_cells(filled))
    tested = indicator_coding(filled.header).transform(filled)
    columns = input_columns(filled.header, True)
    misread = tested.select(range(len(filled.header.attributes))).values[:, columns.attributes]
    cells = empty_cells(len(filled), len(columns))
    is_label = np.trunc(misread) == columns.labels
    cells[:, : len(columns)] = np.where(columns.labels == WHOLE_CELL, misread, is_label)
    return Views(tested, cells)


def tested_header(header: Header, binary_splits: bool) -> Header:
    return indicator_coding(header).output if binary_splits else header


def check_class_stays_unread(header: Header) -> None:
    """Refuse binary splits where the second encoding would take the class for an attribute."""
    if header.class_position < tested_header(header, True).class_position < len(header.attributes):
        raise CapabilityError(
            f"With -B, LMT would read the class {header.class_attribute.name!r} as an attribute, "
            "as WEKA's does before it fails. Leave out -B, or apply NominalToBinary first."
        )
