"""Dropping rows by the value of one attribute."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    RANGE,
    Bools,
    CapabilityError,
    Dataset,
    Filter,
    FilterModel,
    Header,
    Ints,
    Option,
)
from wekalike.plugin.options import range_indices, single_index
from wekalike_plugins.common.options import INDEX
from wekalike_plugins.common.recoding import label_table, look_up, recode, replace_attributes


class ValueTest(FilterModel):
    output: Header
    column: int
    kept_labels: Ints | None  # None if the column is numeric
    threshold: float
    keeps_low: bool
    keeps_missing: bool
    drops_rows: bool

    def transform(self, data: Dataset) -> Dataset:
        data = data.take(self.kept_rows(data))
        old, new = (header.attributes[self.column].labels for header in (data.header, self.output))
        if old == new:
            return data
        relabel = look_up({self.column: label_table(old, new)}, len(self.output.attributes))
        return recode(data, self.output, relabel)

    def kept_rows(self, data: Dataset) -> Ints:
        if not self.drops_rows:
            return np.arange(len(data))
        values = data.column(self.column)
        passes: Bools
        if self.kept_labels is not None:
            passes = np.isin(values, self.kept_labels)
        else:
            passes = values < self.threshold if self.keeps_low else values >= self.threshold
        return np.flatnonzero(passes | (np.isnan(values) & self.keeps_missing))


class RemoveWithValues(Filter):
    """Drops the rows in which one attribute has certain labels, or a number below a threshold."""

    threshold: Annotated[float, Option("-S", "Drop rows whose number is below this.")] = 0.0
    column: Annotated[
        str, Option("-C", "The attribute: a name, a position from 1, first or last.", codec=INDEX)
    ] = "last"
    labels: Annotated[
        str,
        Option("-L", "Drop rows with these labels, by name or position, as in 1,3-5.", codec=RANGE),
    ] = "first-last"
    invert: Annotated[bool, Option("-V", "Keep those rows, and drop the others.")] = False
    drop_missing: Annotated[bool, Option("-M", "Drop rows that lack the value, too.")] = False
    modify_header: Annotated[bool, Option("-H", "Take the dropped labels out of the header.")] = (
        False
    )
    first_batch_only: Annotated[bool, Option("-F", "Drop no rows of later batches.")] = False

    def train(self, data: Dataset) -> ValueTest:
        output = data.header
        column = single_index(self.column, output.names)
        attribute = output.attributes[column]
        if attribute.is_pooled:
            raise CapabilityError(
                f"RemoveWithValues cannot test the {attribute.kind.value} attribute "
                f"{attribute.name!r}. Choose a numeric or nominal one with -C."
            )
        kept_labels = None
        if attribute.is_nominal:
            kept = range_indices(self.labels, attribute.labels, invert=not self.invert)
            kept_labels = np.array(kept, dtype=np.intp)
            if self.modify_header:
                labels = tuple(dict.fromkeys(attribute.labels[label] for label in kept))
                output, _ = replace_attributes(
                    output, {column: [replace(attribute, labels=labels)]}
                )
        return ValueTest(
            output=output,
            column=column,
            kept_labels=kept_labels,
            threshold=self.threshold,
            keeps_low=self.invert,
            keeps_missing=not self.drop_missing,
            drops_rows=not self.first_batch_only,
        )

    def first_batch(self, model: ValueTest, data: Dataset) -> Dataset:
        return replace(model, drops_rows=True).transform(data)
