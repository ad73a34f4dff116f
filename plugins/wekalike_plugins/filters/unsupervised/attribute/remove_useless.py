"""Dropping attributes that cannot tell rows apart, or that tell all of them apart."""

from typing import Annotated

from wekalike.plugin import Attribute, Dataset, Filter, Option
from wekalike_plugins.filters._column_choice import ColumnChoice
from wekalike_plugins.filters._options import WHOLE_REAL
from wekalike_plugins.filters._statistics import distinct_values


class RemoveUseless(Filter):
    """Drops constant attributes, and nominal ones that vary too much. The class always stays."""

    max_variation: Annotated[
        float,
        Option(
            "-M",
            "The most distinct labels that an attribute may have per 100 known values.",
            codec=WHOLE_REAL,
        ),
    ] = 99.0

    def train(self, data: Dataset) -> ColumnChoice:
        attributes = data.header.attributes
        return ColumnChoice.of(
            column
            for column, (values, known) in enumerate(distinct_values(data, range(len(attributes))))
            if column == data.header.class_index
            or self._is_useful(attributes[column], len(values), known)
        )

    def _is_useful(self, attribute: Attribute, distinct: int, known: int) -> bool:
        if distinct < 2:
            return False
        return not attribute.is_nominal or distinct / known * 100 <= self.max_variation
