"""Numbering the rows."""

from dataclasses import replace
from typing import Annotated, ClassVar, Self

import numpy as np

from wekalike.plugin import Attribute, Dataset, Filter, FilterModel, Option
from wekalike.plugin.options import single_index
from wekalike_plugins.common.options import INDEX
from wekalike_plugins.common.recoding import append_columns


class RowNumbers(FilterModel):
    name: str
    position: int
    rows_before: int
    step: int = 1

    def transform(self, data: Dataset) -> Dataset:
        header = replace(data.header, attributes=(*data.header.attributes, Attribute(self.name)))
        numbers = self.rows_before + 1.0 + self.step * np.arange(len(data), dtype=np.float64)
        order = list(range(len(data.header.attributes)))
        order.insert(self.position, len(order))
        return append_columns(data, header, numbers[:, None]).select(order)

    def for_predicting(self) -> Self:
        return replace(self, step=0)


class AddID(Filter):
    """Adds an attribute that numbers the rows from 1. A later batch counts on from the first.

    Within FilteredClassifier, every row to predict gets the number that follows the training rows'.
    """

    waived_checks: ClassVar = {"a row alone": "a row's number is its place in the batch"}

    position: Annotated[
        str,
        Option(
            "-C",
            "Where it goes: a position from 1, first, last, or before a named attribute.",
            codec=INDEX,
        ),
    ] = "first"
    name: Annotated[str, Option("-N", "Its name.")] = "ID"

    def train(self, data: Dataset) -> RowNumbers:
        position = single_index(self.position, (*data.header.names, self.name))
        return RowNumbers(name=self.name, position=position, rows_before=len(data))

    def first_batch(self, model: RowNumbers, data: Dataset) -> Dataset:
        return replace(model, rows_before=0).transform(data)
