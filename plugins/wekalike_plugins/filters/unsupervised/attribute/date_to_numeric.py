"""Dates as numbers."""

from wekalike.plugin import Attribute, Dataset, Filter
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.filters._bins import numeric_columns
from wekalike_plugins.filters._relabelling import (
    Change,
    Relabelling,
)


class DateToNumeric(Filter):
    """Turns dates, the class too, into the milliseconds since the start of 1970."""

    columns: Columns = "first-last"
    invert: InvertColumns = False

    def train(self, data: Dataset) -> Relabelling:
        header = data.header
        changes = {
            column: Change(Attribute(header.names[column], weight=header.attributes[column].weight))
            for column in numeric_columns(header, self.columns, self.invert)
        }
        return Relabelling.of(header, changes)
