"""Dropping rows by position."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Option
from wekalike.plugin.options import ROW_RANGE, range_indices
from wekalike_plugins.filters._sampling import RowSampler


class RemoveRange(RowSampler):
    """Drops a range of rows from the first batch."""

    invert: Annotated[bool, Option("-V", "Keep only the range, in the order of the file.")] = False
    rows: Annotated[str, Option("-R", "The rows to drop, as in 1,3-5,last.", codec=ROW_RANGE)] = (
        "first-last"
    )

    def sample(self, data: Dataset) -> Dataset:
        if len(data) == 0:
            return data
        listed = np.zeros(len(data), dtype=bool)
        listed[range_indices(self.rows, len(data))] = True
        return data.take(listed if self.invert else ~listed)
