"""Checks on arrays from a model file, which kernels index unchecked. They raise `ValueError`."""

from collections.abc import Mapping

import numpy as np

from wekalike.plugin import Array, Floats, Header, Int32s, Record
from wekalike_plugins.common.tree.kinds import NodeKind


def check_types(record: Record, dtypes: Mapping[str, type]) -> None:
    for name, dtype in dtypes.items():
        array = getattr(record, name)
        if array.dtype != dtype or array.ndim != 1 or not array.flags.c_contiguous:
            raise ValueError(f"the {name} are of the wrong type")


def check_tests(kinds: Array, attributes: Int32s, thresholds: Floats, header: Header) -> None:
    is_declared = (attributes >= 0) & (attributes < len(header.attributes))
    if not is_declared.all() or (attributes == header.class_index).any():
        raise ValueError("a test names an attribute that the data does not have")
    # A numeric attribute counts as -1 labels.
    counts = [len(each.labels) if each.is_nominal else -1 for each in header.attributes]
    labels = np.array(counts)[attributes]
    fits = (
        (((kinds == NodeKind.AT_MOST) | (kinds == NodeKind.BELOW)) & (labels < 0))
        | ((kinds == NodeKind.ONE_LABEL) & (thresholds >= 0) & (thresholds < labels))
        | ((kinds == NodeKind.EACH_LABEL) & (thresholds == labels) & (labels > 0))
    )
    if not fits.all():
        raise ValueError("a test does not fit its attribute")


def check_neighbours(neighbours: Floats | None, tests: int) -> None:
    if neighbours is not None and (neighbours.shape != (tests, 2) or neighbours.dtype != float):
        raise ValueError("the neighbours of the thresholds do not fit the tests")


def check_starts(starts: Int32s, owners: int, *items: Array) -> None:
    """Owner n has the items from `starts[n]` up to `starts[n + 1]`."""
    if len(starts) != owners + 1 or starts[0] != 0 or (starts[1:] < starts[:-1]).any():
        raise ValueError("the starts are out of order")
    if any(len(array) != starts[-1] for array in items):
        raise ValueError("the starts do not fit their items")


def check_classes(classes: Int32s, header: Header) -> None:
    if ((classes < 0) | (classes >= header.outputs)).any():
        raise ValueError("the model has a class that the data does not have")


def check_labels(labels: Int32s, header: Header) -> None:
    """For classes that a text names."""
    if not header.class_attribute.is_nominal:
        raise ValueError("the model needs a nominal class")
    check_classes(labels, header)
