"""What the two NominalToBinary filters share."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Dataset,
    FilterModel,
    Floats,
    Header,
    Ints,
    Option,
)
from wekalike_plugins.common.recoding import check_sources, recode, replace_attributes

NominalIndicators = Annotated[
    bool, Option("-N", "Make the indicators nominal, with the labels f and t.")
]
AllLabels = Annotated[
    bool, Option("-A", "Give each label an indicator even if there are only two, or one.")
]


class Indicators(FilterModel):
    output: Header
    sources: Ints
    labels: Floats  # the label that each output column indicates; NaN if it is a plain copy

    def transform(self, data: Dataset) -> Dataset:
        if self.output.attributes == data.header.attributes:
            return data
        return recode(data, self.output, self._convert, self.sources)

    def validate(self, header: Header) -> None:
        check_sources(self.sources, self.output, header)
        super().validate(header)

    def _convert(self, values: Floats, columns: Array) -> Floats:
        labels = self.labels[columns]
        return np.where(np.isnan(labels) | np.isnan(values), values, values == labels)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [int(self.sources[output]) for output in outputs]


def indicators_for(
    source: Attribute, labels: Sequence[str], *, nominal: bool, spread_weight: bool
) -> list[Attribute]:
    """An attribute named `source=label` for each label."""
    weight = source.weight / len(labels) if spread_weight and labels else source.weight
    names = (f"{source.name}={label}" for label in labels)
    if nominal:
        return [Attribute.nominal(name, ("f", "t"), weight) for name in names]
    return [Attribute(name, weight=weight) for name in names]


def one_hot(
    header: Header, columns: Iterable[int], *, nominal: bool, all_labels: bool, spread_weight: bool
) -> Indicators:
    """Replace the nominal attributes among `columns`, but never the class, by indicators."""
    replacements = {}
    expanded = np.zeros(len(header.attributes), dtype=bool)
    for column in columns:
        source = header.attributes[column]
        if not source.is_nominal or column == header.class_index:
            continue
        if all_labels or len(source.labels) > 2:
            expanded[column] = True
            replacements[column] = indicators_for(
                source, source.labels, nominal=nominal, spread_weight=spread_weight
            )
        elif not nominal:
            # The cells are 0 or 1 already, and indicate the second label.
            name = "=".join([source.name, *source.labels[1:]])
            replacements[column] = [Attribute(name, weight=source.weight)]
    output, sources = replace_attributes(header, replacements)
    labels = np.where(expanded[sources], places_in_group(sources), np.nan)
    return Indicators(output=output, sources=sources, labels=labels)


def places_in_group(sources: Ints) -> Ints:
    """For each output column, how many before it have the same source."""
    return np.arange(len(sources)) - np.searchsorted(sources, sources)
