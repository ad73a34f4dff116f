"""What the two Discretize filters share: from cut points to nominal attributes."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Bools,
    DataError,
    Dataset,
    FilterModel,
    Floats,
    Header,
    Ints,
    Option,
)
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.recoding import check_sources, recode, replace_attributes
from wekalike_plugins.filters._cut_texts import DEFAULT_PRECISION, cut_texts
from wekalike_plugins.filters._cuts import assign_bins

Binary = Annotated[bool, Option("-D", "Make one attribute of two bins for each cut.")]
Numbered = Annotated[bool, Option("-Y", "Label the bins by their numbers, not by their ranges.")]
Precision = Annotated[
    int,
    Option(
        "-precision",
        "The most decimals of a cut in a label. At 6, an attribute that needs more gets them.",
        min=0,
        max=1000,
    ),
]


class Bins(FilterModel):
    output: Header
    sources: Ints
    binned: Bools  # by output column; the others are copied
    starts: Ints  # output column j has the cuts from starts[j] to starts[j + 1]
    cuts: Floats

    def transform(self, data: Dataset) -> Dataset:
        return recode(data, self.output, self._convert, self.sources) if self.binned.any() else data

    def validate(self, header: Header) -> None:
        check_sources(self.sources, self.output, header)
        width = len(self.output.attributes)
        if self.binned.shape != (width,) or self.starts.shape != (width + 1,):
            raise ValueError("the bins do not fit the attributes")
        if ((self.starts < 0) | (self.starts > len(self.cuts))).any():
            raise ValueError("an attribute's cuts are out of range")
        super().validate(header)

    def _convert(self, values: Floats, columns: Array) -> Floats:
        return assign_bins(values, columns, self.binned.view(np.uint8), self.starts, self.cuts)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [int(self.sources[output]) for output in outputs]


class BinStyle(NamedTuple):
    """How cuts turn into attributes."""

    binary: bool = False
    numbered: bool = False
    precision: int = DEFAULT_PRECISION
    spread_weight: bool = False

    def bins(self, data: Dataset, cuts: Mapping[int, Floats]) -> Bins:
        """The model that applies each column's rising cuts."""
        header = data.header
        if self.numbered:
            texts = {column: [""] * len(own) for column, own in cuts.items()}
        else:
            texts = cut_texts(data, cuts, self.precision)
        groups = {
            column: [[text] for text in own] if self.binary and own else [own]
            for column, own in sorted(texts.items())
        }
        output, sources = replace_attributes(
            header,
            {
                column: self._attributes(header.attributes[column], groups[column])
                for column in groups
            },
        )
        binned = np.isin(sources, list(groups))
        counts = np.zeros(len(sources) + 1, dtype=np.intp)
        counts[1:][binned] = [len(own) for group in groups.values() for own in group]
        all_cuts = np.concatenate([np.empty(0), *(cuts[column] for column in groups)])
        return Bins(
            output=output, sources=sources, binned=binned, starts=np.cumsum(counts), cuts=all_cuts
        )

    def _attributes(self, source: Attribute, group: list[list[str]]) -> list[Attribute]:
        weight = source.weight / len(group) if self.spread_weight else source.weight
        return [
            Attribute.nominal(
                f"{source.name}_{number}" if self.binary and len(cuts) else source.name,
                self._labels(source, cuts),
                weight,
            )
            for number, cuts in enumerate(group, 1)
        ]

    def _labels(self, source: Attribute, cuts: list[str]) -> list[str]:
        count = len(cuts) + 1
        if count == 1:
            return ["'All'"]
        if self.numbered:
            return [f"'B{number}of{count}'" for number in range(1, count + 1)]
        ends = ["-inf", *cuts]
        labels = [f"'({low}-{high}]'" for low, high in itertools.pairwise(ends)]
        if len(set(labels)) < len(labels):
            raise DataError(
                f"Two bins of {source.name!r} get the same label at {self.precision} decimals. "
                "Raise -precision, or number the bins with -Y."
            )
        return [*labels, f"'({ends[-1]}-inf)'"]


def numeric_columns(header: Header, columns: str, invert: bool) -> list[int]:
    """The numeric attributes of a range, in order."""
    chosen = set(range_indices(columns, header.names, invert=invert))
    return [column for column in sorted(chosen) if header.attributes[column].is_numeric]


def equal_width_cuts(least: float, greatest: float, bins: int) -> Floats:
    width = (greatest - least) / bins
    with np.errstate(all="ignore"):
        return least + width * np.arange(1.0, bins) if width > 0 else np.empty(0)
