"""Copies of attributes."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import RANGE, Dataset, Filter, Option
from wekalike.plugin.options import range_indices
from wekalike_plugins.filters._column_choice import ColumnCopies


class Copy(Filter):
    """Appends a copy of some attributes, each named `Copy of NAME`."""

    checked_with: ClassVar = "-R 2"

    invert: Annotated[bool, Option("-V", "Copy the attributes outside the range instead.")] = False
    columns: Annotated[
        str, Option("-R", "The attributes to copy, as in 1,3-5,last.", codec=RANGE)
    ] = ""

    def train(self, data: Dataset) -> ColumnCopies:
        header = data.header
        copied = range_indices(self.columns, header.names, invert=self.invert)
        copies = (
            replace(header.attributes[at], name=f"Copy of {header.names[at]}") for at in copied
        )
        return ColumnCopies(
            output=replace(header, attributes=(*header.attributes, *copies)),
            sources=np.array([*range(len(header.attributes)), *copied], dtype=np.intp),
        )
