"""Copies of attributes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import RANGE, Dataset, Filter, FilterModel, Header, Ints, Option
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.recoding import (
    check_sources,
    copy_values,
    recode,
)


class AppendedCopies(FilterModel):
    output: Header
    sources: Ints

    def transform(self, data: Dataset) -> Dataset:
        return recode(data, self.output, copy_values, self.sources)

    def validate(self, header: Header) -> None:
        check_sources(self.sources, self.output, header)
        super().validate(header)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [int(self.sources[output]) for output in outputs]


class Copy(Filter):
    """Appends a copy of some attributes, each named `Copy of NAME`."""

    checked_with: ClassVar = "-R 2"

    invert: Annotated[bool, Option("-V", "Copy the attributes outside the range instead.")] = False
    columns: Annotated[
        str, Option("-R", "The attributes to copy, as in 1,3-5,last.", codec=RANGE)
    ] = ""

    def train(self, data: Dataset) -> AppendedCopies:
        header = data.header
        copied = range_indices(self.columns, header.names, invert=self.invert)
        copies = (
            replace(header.attributes[at], name=f"Copy of {header.names[at]}") for at in copied
        )
        return AppendedCopies(
            output=replace(header, attributes=(*header.attributes, *copies)),
            sources=np.array([*range(len(header.attributes)), *copied], dtype=np.intp),
        )
