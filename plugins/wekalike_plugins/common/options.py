"""Options that several filters share."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import numpy as np

from wekalike.plugin import RANGE, Bools, Header, Option, Scheme
from wekalike.plugin.options import REAL, Codec, text_codec

_LARGEST_INT = 2**31 - 1


def _cut_to_whole(value: float) -> float:
    return float(int(min(max(REAL.convert(value), -_LARGEST_INT), _LARGEST_INT)))


WHOLE_REAL = Codec("X", REAL.parse, _cut_to_whole, REAL.text)
"""A number that loses its fraction, and yet prints as `99.0`."""
INDEX = text_codec("INDEX", str)
ABSOLUTE_FILE = text_codec("FILE", lambda path: str(Path(path).absolute()))

Columns = Annotated[str, Option("-R", "The attributes to convert, as in 1,3-5,last.", codec=RANGE)]
InvertColumns = Annotated[bool, Option("-V", "Convert the attributes outside the range instead.")]
IncludeClass = Annotated[
    bool, Option("-unset-class-temporarily", "Treat the class like any other attribute.")
]
SpreadWeight = Annotated[
    bool,
    Option("-spread-attribute-weight", "Share an attribute's weight among those made from it."),
]


def range_text(columns: Iterable[int]) -> str:
    """A range that lists these positions, with each rising run as `a-b`."""
    items = []
    for _, run in itertools.groupby(enumerate(columns), lambda pair: pair[1] - pair[0]):
        first, *others = (column + 1 for _, column in run)
        items.append(f"{first}-{others[-1]}" if others else str(first))
    return ",".join(items)


def with_empty_value(scheme: Scheme, words: list[str], keyword: str) -> list[str]:
    """For `options`, which leaves out an option whose text is empty, where WEKA prints it."""
    if getattr(scheme, keyword):
        return words
    before = itertools.takewhile(lambda bound: bound.keyword != keyword, scheme.declared_options())
    place = sum(len(bound.words(scheme)) for bound in before)
    return [*words[:place], scheme.options_by_keyword()[keyword].flag, "", *words[place:]]


def treated(header: Header, include_class: bool) -> Bools:
    """Marks all attributes, the class only if it is included."""
    marks = np.ones(len(header.attributes), dtype=bool)
    if header.class_index is not None:
        marks[header.class_index] = include_class
    return marks
