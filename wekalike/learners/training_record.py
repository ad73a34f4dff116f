"""The little that a fitted classifier remembers of its training rows."""

import zlib
from typing import Self

import numpy as np

from wekalike.data import Dataset
from wekalike.java.arithmetic import total
from wekalike.scheme.record import Record

_SAMPLED_CLASSES, _SAMPLED_ROWS, _SAMPLED_COLUMNS = 256, 3, 64


class TrainingRecord(Record):
    """Every fit makes one, a bag's too, so the checksum covers only a sample of the cells."""

    checksum: int
    rarer_label: int | None

    @classmethod
    def of(cls, data: Dataset) -> Self:
        data = data.labelled()
        return cls(checksum=_checksum(data), rarer_label=rarer_label(data))

    def is_of(self, data: Dataset) -> bool:
        """Whether these rows, under the training header, are the training rows in their order."""
        return _checksum(data.labelled()) == self.checksum


def rarer_label(data: Dataset) -> int | None:
    """Of a class with two labels, that with less weight, or the second in a tie."""
    if len(data.header.classes) != 2:
        return None
    data = data.labelled()
    of_second = data.weights * data.targets
    return 0 if total(data.weights - of_second) < total(of_second) else 1


def _checksum(data: Dataset) -> int:
    # A string's cell is a place in its own data set's pool, which says nothing about the text.
    attributes = data.header.attributes[:_SAMPLED_COLUMNS]
    columns = [at for at, attribute in enumerate(attributes) if not attribute.is_pooled]
    rows = range(0, len(data), 1 + len(data) // _SAMPLED_ROWS)
    classes = data.targets[:: 1 + len(data) // _SAMPLED_CLASSES]
    cells = np.concatenate([classes, *(data.row(row).take(columns) for row in rows)])
    # fmax gives every NaN one form.
    return zlib.crc32(np.fmax(cells, -np.inf).astype("<f8").data, len(data))
