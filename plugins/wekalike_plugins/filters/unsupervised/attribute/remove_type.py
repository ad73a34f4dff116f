"""Dropping attributes by type."""

from typing import Annotated, Literal

from wekalike.plugin import Dataset, Filter, Option
from wekalike_plugins.filters._column_choice import ColumnChoice


class RemoveType(Filter):
    """Drops the attributes of one type, or keeps only those. The class always stays."""

    invert: Annotated[bool, Option("-V", "Keep only this type.")] = False
    kind: Annotated[
        Literal["nominal", "numeric", "date", "string", "relational"],
        Option("-T", "The type to drop. Dates do not count as numeric."),
    ] = "string"

    def train(self, data: Dataset) -> ColumnChoice:
        return ColumnChoice.of(
            column
            for column, attribute in enumerate(data.header.attributes)
            if (attribute.kind.value == self.kind) == self.invert
            or column == data.header.class_index
        )
