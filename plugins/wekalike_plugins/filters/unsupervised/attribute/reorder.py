"""Putting attributes in a new order."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import RANGE, Dataset, Filter, FilterModel, Header, Option, OptionError
from wekalike.plugin.options import range_ends
from wekalike_plugins.filters._column_choice import ColumnChoice, ColumnCopies


class Reorder(Filter):
    """Outputs exactly the listed attributes, in the order given.

    If an attribute is listed twice, every name is numbered: `2,1,2` gives `b_1`, `a_1`, `b_2`.
    """

    columns: Annotated[
        str, Option("-R", "The attributes, as in 2,5-3,last; 5-3 runs downwards.", codec=RANGE)
    ] = "first-last"

    def train(self, data: Dataset) -> FilterModel:
        header = data.header
        sources = self._listed(header)
        if len(set(sources)) == len(sources):
            return ColumnChoice.of(sources)
        occurrences: Counter[int | None] = Counter()
        attributes = []
        for source in sources:
            occurrences[source] += 1
            attribute = header.attributes[source]
            attributes.append(replace(attribute, name=f"{attribute.name}_{occurrences[source]}"))
        if occurrences[header.class_index] > 1:
            raise OptionError(f"Reorder -R {self.columns} lists the class twice. List it once.")
        has_class = occurrences[header.class_index] == 1
        class_index = sources.index(header.class_position) if has_class else None
        output = Header(header.relation, tuple(attributes), class_index)
        return ColumnCopies(output=output, sources=np.array(sources, dtype=np.intp))

    def _listed(self, header: Header) -> list[int]:
        sources: list[int] = []
        for start, end in range_ends(self.columns, header.names):
            step = 1 if start <= end else -1
            sources.extend(range(start, end + step, step))
        return sources
