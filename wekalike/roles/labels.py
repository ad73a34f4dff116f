"""Putting the labels of a column with the role nominal in order."""

from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset
from wekalike.data.labels import indices_of
from wekalike.data.spelling import MISSING_NUMBERS, plainest
from wekalike.java.numbers import parse_double

_RARE = 0.1


def label_counts(data: Dataset, column: int) -> Ints:
    size = len(data.header.attributes[column].labels)
    return np.bincount(indices_of(data.column(column)) + 1, minlength=size + 1)[1:]


def slips_among(labels: Sequence[str], counts: Ints) -> dict[str, str]:
    """Rare labels that differ from a common one only in case, spaces or quotes, and that label."""
    commonest: dict[str, int] = {}
    slips = {}
    for index in np.argsort(-counts, kind="stable").tolist():
        usual = commonest.setdefault(plainest(labels[index]), index)
        if 0 < counts[index] <= _RARE * counts[usual]:
            slips[labels[index]] = labels[usual]
    return slips


def numbers_in_order(labels: Sequence[str]) -> list[str] | None:
    """If the labels are all numbers, those upwards. A word such as NA among them is a gap."""
    numbers = {}
    for label in labels:
        if label not in MISSING_NUMBERS:
            if (number := parse_double(label)) is None:
                return None
            numbers[label] = number
    return sorted(numbers, key=numbers.__getitem__) or None
